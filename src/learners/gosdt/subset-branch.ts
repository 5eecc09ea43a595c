import { subsetTest } from "./block-tests.ts";
import { type BlockedColumn, blockCount, rowsOfBlock } from "./blocks.ts";
import type { Branch, Incumbent, Steps } from "./incumbent.ts";
import type { RootSplit } from "./root-split.ts";

/** With more levels than this, "missing" counting as one, the root cannot try every subset. */
export const MOST_LEVELS_IN_FULL = 13;
/** Levels are ranked by their share of each of this many of the heaviest classes. */
const MOST_RANKINGS = 8;

/** The blocks of a category that hold rows. */
export function occupiedBlocks(column: BlockedColumn): number[] {
  const blocks = Array.from({ length: blockCount(column) }, (_, block) => block);
  return blocks.filter((block) => column.starts[block] < column.starts[block + 1]);
}

/** Ways to part a category's levels in two at the root. */
export class SubsetBranch implements Branch {
  lower = 0;

  readonly #column: BlockedColumn;
  readonly #labels: Int32Array;
  readonly #rootSplit: RootSplit;
  readonly #best: Incumbent;
  /** Smallest first. */
  readonly #levels: number[];
  readonly #onLeft = new Set<number>();

  constructor(column: BlockedColumn, labels: Int32Array, rootSplit: RootSplit, best: Incumbent) {
    const sizeOf = (block: number): number => column.starts[block + 1] - column.starts[block];
    this.#column = column;
    this.#labels = labels;
    this.#rootSplit = rootSplit;
    this.#best = best;
    this.#levels = occupiedBlocks(column).sort((a, b) => sizeOf(a) - sizeOf(b));
  }

  /** Ranks the levels by their share of a class, as CART does, and tries each cut of the ranking. */
  *survey(): Steps {
    if (this.#levels.length <= 4) return yield* this.close();
    this.#rewind();
    const { totals, weights } = this.#rootSplit.right.view;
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
    const best = this.#best;
    const { root } = best;
    if (root?.feature !== this.#column.feature) return;
    for (const level of this.#levels)
      if (root.goesLeft(rowsOfBlock(this.#column, level)[0])) this.#flip(level);
    for (let before = Infinity; best.cost < before; ) {
      before = best.cost;
      for (const level of this.#levels) {
        const { cost } = best;
        this.#flip(level);
        this.#consider();
        if (best.cost === cost) this.#flip(level);
        yield;
      }
    }
  }

  #rankedByShareOf(label: number): number[] {
    const ranked = this.#levels.map((level) => {
      const rows = rowsOfBlock(this.#column, level);
      const count = rows.reduce((sum, row) => sum + Number(this.#labels[row] === label), 0);
      return { level, share: count / rows.reduce((sum, row) => sum + this.#rootSplit.weightOf(row), 0) };
    });
    return ranked.sort((a, b) => a.share - b.share || a.level - b.level).map(({ level }) => level);
  }

  #rewind(): void {
    this.#rootSplit.reset();
    this.#onLeft.clear();
  }

  #flip(level: number): void {
    const rootSplit = this.#rootSplit;
    const wasLeft = this.#onLeft.delete(level);
    if (!wasLeft) this.#onLeft.add(level);
    rootSplit.moveBlock(this.#column, level, wasLeft ? rootSplit.right : rootSplit.left);
  }

  #consider(): void {
    this.#best.consider(() => subsetTest(this.#column, this.#onLeft));
  }
}
