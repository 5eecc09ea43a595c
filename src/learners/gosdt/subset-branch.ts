import { type BlockedColumn, occupiedBlocks, rowsOfBlock } from "./blocks.ts";
import { subsetCut } from "./cuts.ts";
import type { Branch, Root, Steps } from "./root.ts";

/** With more levels than this, "missing" counting as one, the root cannot try every subset. */
export const MOST_LEVELS_IN_FULL = 13;
/** Levels are ranked by their share of each of this many of the heaviest classes. */
const MOST_RANKINGS = 8;

/** Ways to part a category's levels in two at the root. */
export class SubsetBranch implements Branch {
  lower = 0;

  readonly #column: BlockedColumn;
  readonly #root: Root;
  readonly #counts: number[];
  /** Smallest first. */
  readonly #levels: number[];
  readonly #onLeft = new Set<number>();

  /** `counts` has the rows of each class. */
  constructor(column: BlockedColumn, root: Root, counts: number[]) {
    const sizeOf = (block: number): number => column.starts[block + 1] - column.starts[block];
    this.#column = column;
    this.#root = root;
    this.#counts = counts;
    this.#levels = occupiedBlocks(column).sort((a, b) => sizeOf(a) - sizeOf(b));
  }

  /** Ranks the levels by their share of a class, as CART does, and tries each cut of the ranking. */
  *survey(): Steps {
    if (this.#levels.length <= 4) return yield* this.close();
    const [totals, { weights }] = [this.#counts, this.#root];
    const classes = [...totals.keys()]
      .filter((label) => totals[label] > 0)
      .sort((a, b) => totals[b] * weights[b] - totals[a] * weights[a]);
    for (const label of classes.slice(0, classes.length === 2 ? 1 : MOST_RANKINGS)) {
      this.#rewind();
      for (const level of this.#rankedByShareOf(label).slice(0, -1)) {
        this.#flip(level);
        this.#consider();
        yield;
      }
    }
  }

  *close(): Steps {
    if (this.lower === Infinity) return;
    this.#rewind();
    if (this.#levels.length <= MOST_LEVELS_IN_FULL) {
      yield* this.#everySubset();
    } else {
      yield* this.#everySingleLevel();
      yield* this.#improveIncumbent();
    }
    this.lower = Infinity;
  }

  /** In Gray-code order, so that each step moves one level, and most steps a small one. The largest stays right. */
  *#everySubset(): Steps {
    for (let step = 1; step < 2 ** (this.#levels.length - 1); step++) {
      this.#flip(this.#levels[31 - Math.clz32(step & -step)]);
      this.#consider();
      yield;
    }
  }

  *#everySingleLevel(): Steps {
    for (const level of this.#levels) {
      this.#flip(level);
      this.#consider();
      this.#flip(level);
      yield;
    }
  }

  /** If the best tree's root is on this column, moves one level at a time across it for as long as that helps. */
  *#improveIncumbent(): Steps {
    const { best } = this.#root;
    if (best?.column !== this.#column) return;
    for (const level of this.#levels)
      if (best.goesLeft(rowsOfBlock(this.#column, level)[0])) this.#flip(level);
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
    const { labels, weights } = this.#root;
    const ranked = this.#levels.map((level) => {
      const rows = rowsOfBlock(this.#column, level);
      const count = rows.reduce((sum, row) => sum + Number(labels[row] === label), 0);
      return { level, share: count / rows.reduce((sum, row) => sum + weights[labels[row]], 0) };
    });
    return ranked.sort((a, b) => a.share - b.share || a.level - b.level).map(({ level }) => level);
  }

  #rewind(): void {
    this.#root.place();
    this.#onLeft.clear();
  }

  #flip(level: number): void {
    const { starts } = this.#column;
    const wasLeft = this.#onLeft.delete(level);
    if (!wasLeft) this.#onLeft.add(level);
    this.#root.move(this.#column, starts[level], starts[level + 1], !wasLeft);
  }

  #consider(): boolean {
    return this.#root.consider(() => subsetCut(this.#column, this.#onLeft));
  }
}
