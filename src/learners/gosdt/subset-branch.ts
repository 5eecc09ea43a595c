import type { Steps } from "../../core/pacer.ts";
import { type BlockedColumn, occupiedBlocks, subsetCut } from "./blocks.ts";
import type { Root, RootTests } from "./root.ts";
import type { SearchTarget } from "./rows.ts";

/** With more levels than this, "missing" counting as one, the root cannot try every subset. */
export const MOST_LEVELS_IN_FULL = 13;
/** Levels are ranked by their share of each of this many of the heaviest classes. */
const MOST_RANKINGS = 8;

/** Ways to split a category's levels in two at the root. */
export class SubsetBranch implements RootTests {
  readonly #column: BlockedColumn;
  readonly #root: Root;
  readonly #target: SearchTarget;
  /** Smallest first. */
  readonly #levels: number[];
  readonly #onLeft = new Set<number>();
  #isClosed = false;

  constructor(column: BlockedColumn, root: Root, target: SearchTarget) {
    const sizeOf = (block: number): number => column.starts[block + 1] - column.starts[block];
    this.#column = column;
    this.#root = root;
    this.#target = target;
    this.#levels = occupiedBlocks(column).sort((a, b) => sizeOf(a) - sizeOf(b));
  }

  lower(): number {
    return this.#isClosed ? Infinity : 0;
  }

  /** Ranks the levels by their share of a class, as CART does, and tries each cut of the ranking. */
  *survey(): Steps<void> {
    if (this.#levels.length <= 4) return yield* this.close();
    const classes = this.#target.byWeight.map(([label]) => label);
    for (const label of classes.slice(0, classes.length === 2 ? 1 : MOST_RANKINGS)) {
      this.#rewind();
      for (const level of this.#rankedByShareOf(label).slice(0, -1)) {
        this.#flip(level);
        this.#consider();
        yield;
      }
    }
  }

  *close(): Steps<void> {
    if (this.#isClosed) return;
    this.#rewind();
    if (this.#levels.length <= MOST_LEVELS_IN_FULL) {
      yield* this.#everySubset();
    } else {
      yield* this.#everySingleLevel();
      yield* this.#improveIncumbent();
    }
    this.#isClosed = true;
  }

  /** In Gray-code order, so that each step moves one level, and most steps a small one. The largest stays right. */
  *#everySubset(): Steps<void> {
    for (let step = 1; step < 2 ** (this.#levels.length - 1); step++) {
      this.#flip(this.#levels[31 - Math.clz32(step & -step)]);
      this.#consider();
      yield;
    }
  }

  *#everySingleLevel(): Steps<void> {
    for (const level of this.#levels) {
      this.#flip(level);
      this.#consider();
      this.#flip(level);
      yield;
    }
  }

  /** If the best tree's root is on this column, moves one level at a time across it for as long as that helps. */
  *#improveIncumbent(): Steps<void> {
    const { best } = this.#root;
    if (best?.column !== this.#column) return;
    const starts = new Set(best.stretches.map(([start]) => start));
    for (const level of this.#levels) if (starts.has(this.#column.starts[level])) this.#flip(level);
    for (let before = Infinity; this.#root.cost < before; ) {
      before = this.#root.cost;
      for (const level of this.#levels) {
        this.#flip(level);
        if (!this.#consider()) this.#flip(level);
        yield;
      }
    }
  }

  #rankedByShareOf(label: number): number[] {
    const { labels, weights } = this.#target;
    const { order, starts } = this.#column;
    const ranked = this.#levels.map((level) => {
      const rows = order.subarray(starts[level], starts[level + 1]);
      const own = rows.reduce((sum, row) => sum + (labels[row] === label ? weights[row] : 0), 0);
      return { level, share: own / rows.reduce((sum, row) => sum + weights[row], 0) };
    });
    return ranked.sort((a, b) => a.share - b.share || a.level - b.level).map(({ level }) => level);
  }

  #rewind(): void {
    this.#root.place();
    this.#onLeft.clear();
  }

  #flip(level: number): void {
    const { starts } = this.#column;
    if (!this.#onLeft.delete(level)) this.#onLeft.add(level);
    this.#root.move(this.#column, starts[level], starts[level + 1]);
  }

  #consider(): boolean {
    return this.#root.consider(() => subsetCut(this.#column, this.#onLeft));
  }
}
