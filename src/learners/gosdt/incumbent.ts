import type { ColumnTest } from "../shared/column-test.ts";
import type { RootSplit } from "./root-split.ts";
import { ROUNDING } from "./rules.ts";

/** The best tree so far. Its root test is enough to rebuild it. */
export class Incumbent {
  cost: number;
  root: ColumnTest | undefined;

  readonly #rootSplit: RootSplit;

  constructor(rootSplit: RootSplit, cost: number) {
    this.#rootSplit = rootSplit;
    this.cost = cost;
  }

  /** Only a tree that costs less than this is an improvement. */
  get limit(): number {
    return this.cost - ROUNDING;
  }

  /**
   * Adopts the root split's test if its best tree is better. Returns a bound on that tree which leaves `minLeaf`
   * out, and so says something of the tests nearby. With `isProbe` the bound is as high as it can be.
   */
  consider(test: () => ColumnTest, isProbe = false): number {
    const rootSplit = this.#rootSplit;
    const { left, right, rules } = rootSplit;
    const isRelaxed = rules.minLeaf > 1;
    // Scanning for the stumps of a side that is too small to have any would be wasted.
    const isCramped = isRelaxed && !(left.maySplit && right.maySplit);
    const bound = rootSplit.bound(isProbe ? Infinity : isCramped ? 0 : this.limit);
    const cost = isRelaxed && bound < this.limit ? rootSplit.cost(this.limit) : bound;
    if (cost < this.limit) {
      this.cost = cost;
      this.root = test();
    }
    return bound;
  }
}

/** Yields wherever the search may be paused or stopped. */
export type Steps = Generator<void, void, void>;

/** A set of root tests on one column: a branch of the search. */
export interface Branch {
  /** No tree that is still open under these tests costs less. Infinity once there is none. */
  readonly lower: number;
  /** A quick look, to find a good incumbent and first bounds. */
  survey(): Steps;
  /** Scores or rules out every test. */
  close(): Steps;
}
