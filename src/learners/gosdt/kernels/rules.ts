import type { float, int } from "../../../core/wasm/numbers.ts";

/** A smaller difference between two costs than this is rounding. */
export const ROUNDING: float = 1e-7;

/** What a tree costs, and what it must keep to. A cost is the weight that it gets wrong, plus its leaves. */
export class Rules {
  /** What a row of each class weighs. The mean row weighs 1. */
  readonly weights: Float64Array;
  readonly leafCost: float;
  /** In rows, whatever they weigh. */
  readonly minLeaf: int;
  /** Whether a fourth leaf is allowed. */
  readonly splitsBoth: boolean;
  /** One over the largest weight. */
  readonly rowsPerWeight: float;

  constructor(weights: Float64Array, leafCost: float, minLeaf: int, splitsBoth: boolean) {
    this.weights = weights;
    this.leafCost = leafCost;
    this.minLeaf = minLeaf;
    this.splitsBoth = splitsBoth;
    let heaviest: float = 0;
    for (let label = 0; label < weights.length; label++) heaviest = Math.max(heaviest, weights[label]);
    this.rowsPerWeight = 1 / heaviest;
  }
}
