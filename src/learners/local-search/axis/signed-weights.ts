import { type ReducedProblem, ROUNDING } from "../reduced-problem.ts";
import type { RankedColumn } from "./ranks.ts";

/**
 * The care points' signed weights, summed at each rank where that is not zero, in order, and apart for
 * missing values. A positive sum favours the right.
 */
export interface RankWeights {
  ranks: Int32Array;
  weights: Float64Array;
  missingWeight: number;
}

/** Below one care point for this many ranks, sorting the care points beats reading every rank. */
const SPARSE = 24;
/** With more ranks than this, a sum for each does not fit in a core's cache. */
const MANY_RANKS = 1 << 16;
/** A cache miss costs about as much as walking past this many rows. */
const ROWS_PER_MISS = 6;

/** Sums signed weights by rank. Its results share their arrays, and so are valid until the next call. */
export class WeightTallier {
  readonly #sums: Float64Array;
  readonly #found: Int32Array;
  readonly #foundWeights: Float64Array;
  #unitWeights: { problem: ReducedProblem; byRow: Int32Array | undefined } | undefined;

  constructor(rowCount: number) {
    this.#sums = new Float64Array(rowCount + 2);
    this.#found = new Int32Array(rowCount + 1);
    this.#foundWeights = new Float64Array(rowCount + 1);
  }

  tally(column: RankedColumn, problem: ReducedProblem): RankWeights {
    const rowCount = column.order.length;
    if (column.missingRank > MANY_RANKS && problem.care.length * ROWS_PER_MISS > rowCount) {
      if (this.#unitWeights?.problem !== problem)
        this.#unitWeights = { problem, byRow: unitWeightsByRow(problem, rowCount) };
      if (this.#unitWeights.byRow) return this.#alongOrder(column, this.#unitWeights.byRow);
    }
    return this.#byRank(column, problem);
  }

  #byRank({ ranks, missingRank }: RankedColumn, { care, signedWeights }: ReducedProblem): RankWeights {
    const sums = this.#sums;
    const found = this.#found;
    const foundWeights = this.#foundWeights;
    const isSparse = care.length * SPARSE < missingRank;
    for (let i = 0; i < care.length; i++) sums[ranks[care[i]]] += signedWeights[i];
    if (isSparse) {
      for (let i = 0; i < care.length; i++) found[i] = ranks[care[i]];
      found.subarray(0, care.length).sort();
    }
    const missingWeight = Math.abs(sums[missingRank]) > ROUNDING ? sums[missingRank] : 0;
    sums[missingRank] = 0;
    const least = ROUNDING; // An import would be fetched afresh for each rank.
    let count = 0;
    for (let i = 0, end = isSparse ? care.length : missingRank; i < end; i++) {
      const rank = isSparse ? found[i] : i;
      const weight = sums[rank];
      sums[rank] = 0;
      found[count] = rank;
      foundWeights[count] = weight;
      count += +(Math.abs(weight) > least);
    }
    return this.#result(count, missingWeight);
  }

  /** Reads two bits for every row, where `#byRank` writes eight bytes for every care point. */
  #alongOrder({ order, breaks }: RankedColumn, byRow: Int32Array): RankWeights {
    const found = this.#found;
    const foundWeights = this.#foundWeights;
    const known = breaks.length;
    let count = 0;
    for (let i = 0, rank = 0; i < known; rank++) {
      let weight = weightOf(byRow, order[i++]);
      while (i < known && breaks[i] === 0) weight += weightOf(byRow, order[i++]);
      found[count] = rank;
      foundWeights[count] = weight;
      count += +(weight !== 0);
    }
    let missingWeight = 0;
    for (let i = known; i < order.length; i++) missingWeight += weightOf(byRow, order[i]);
    return this.#result(count, missingWeight);
  }

  #result(count: number, missingWeight: number): RankWeights {
    return {
      ranks: this.#found.subarray(0, count),
      weights: this.#foundWeights.subarray(0, count),
      missingWeight,
    };
  }
}

/** Each row's signed weight in two bits, if all are 1 or -1, as they are when the loss counts errors. */
function unitWeightsByRow({ care, signedWeights }: ReducedProblem, rowCount: number): Int32Array | undefined {
  const byRow = new Int32Array((rowCount + 15) >>> 4);
  for (let i = 0; i < care.length; i++) {
    if (Math.abs(signedWeights[i]) !== 1) return undefined;
    byRow[care[i] >>> 4] |= (signedWeights[i] & 3) << (2 * care[i]);
  }
  return byRow;
}

/** A shift uses only the last five bits of its count, and the second one brings back the sign. */
function weightOf(byRow: Int32Array, row: number): number {
  return (byRow[row >>> 4] << (30 - 2 * row)) >> 30;
}
