/** What a tree costs, and what it must keep to. A cost is the weight that it gets wrong, plus its leaves. */
export interface Rules {
  /** What a row of each class weighs. The mean row weighs 1. */
  weights: readonly number[];
  leafCost: number;
  /** In rows, whatever they weigh. */
  minLeaf: number;
  maxLeaves: number;
}

/** A smaller difference between two costs than this is rounding. */
export const ROUNDING = 1e-7;
