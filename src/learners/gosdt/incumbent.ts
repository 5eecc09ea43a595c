import type { ColumnTest } from "./column-test.ts";
import type { RootSplit } from "./root-split.ts";

/** Costs are sums of whole errors and leaf costs, so a smaller difference than this is rounding. */
const ROUNDING = 1e-7;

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

  /** Bounds the root split as it stands, and adopts its test if that is better. Returns the bound. */
  consider(test: () => ColumnTest, exactBelow = this.limit): number {
    const cost = this.#rootSplit.cost(exactBelow);
    if (cost < this.limit) {
      this.cost = cost;
      this.root = test();
    }
    return cost;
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
