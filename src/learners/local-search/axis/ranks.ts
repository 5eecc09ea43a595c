import type { Feature } from "../../../table/dataset.ts";
import { breaksAlong } from "../../../table/orders.ts";
import { sortedRows } from "../../../table/subset.ts";
import { countKnown } from "../../core/splitters/splits.ts";

/** A column with each value replaced by its place among the distinct values. Missing values come last. */
export class RankedColumn {
  readonly feature: Feature;
  /** The user's, which decide where values that training never saw go. */
  readonly rowWeights: Float64Array | undefined;
  readonly order: Int32Array;
  /** For each place in `order` that has a value, 1 if a new rank begins there. */
  readonly breaks: Uint8Array;
  readonly missingRank: number;
  #ranks: Int32Array | undefined;

  constructor(feature: Feature, rowWeights?: Float64Array) {
    this.rowWeights = rowWeights;
    this.feature = feature;
    this.order = sortedRows(feature);
    const known = countKnown(feature.values, this.order);
    const breaks = breaksAlong(this.order, feature.values, known);
    let ranks = 1;
    for (let i = 1; i < known; i++) ranks += breaks[i];
    this.breaks = breaks.subarray(0, known);
    this.missingRank = ranks;
  }

  /** By row. On a long column these are slow to write, and a shallow tree needs few of them. */
  get ranks(): Int32Array {
    this.#ranks ??= ranksByRow(this);
    return this.#ranks;
  }
}

function ranksByRow({ order, breaks, missingRank }: RankedColumn): Int32Array {
  const ranks = new Int32Array(order.length);
  for (let i = 0, rank = 0; i < breaks.length; i++) {
    rank += breaks[i];
    ranks[order[i]] = rank;
  }
  for (let i = breaks.length; i < order.length; i++) ranks[order[i]] = missingRank;
  return ranks;
}
