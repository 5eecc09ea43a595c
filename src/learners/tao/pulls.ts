import type { RankedColumn } from "./ranks.ts";
import type { ReducedProblem } from "./reduced-problem.ts";

/**
 * The care points' net pull to the right at each rank where it is not zero, in order, and apart for missing
 * values.
 */
export interface Pulls {
  ranks: Int32Array;
  pulls: Float64Array;
  missingPull: number;
}

/** Below one care point for this many ranks, sorting the care points beats reading every rank. */
const SPARSE = 24;
/** With more ranks than this, a sum for each does not fit in a core's cache. */
const MANY_RANKS = 1 << 16;
/** A cache miss costs about as much as walking past this many rows. */
const ROWS_PER_MISS = 6;

/** Sums pulls by rank. Its results share their arrays, and so are valid until the next call. */
export class PullTallier {
  readonly #sums: Float64Array;
  readonly #found: Int32Array;
  readonly #foundPulls: Float64Array;
  #unitPulls: { problem: ReducedProblem; byRow: Int32Array | undefined } | undefined;

  constructor(rowCount: number) {
    this.#sums = new Float64Array(rowCount + 2);
    this.#found = new Int32Array(rowCount + 1);
    this.#foundPulls = new Float64Array(rowCount + 1);
  }

  tally(column: RankedColumn, problem: ReducedProblem): Pulls {
    const rowCount = column.order.length;
    if (column.missingRank > MANY_RANKS && problem.care.length * ROWS_PER_MISS > rowCount) {
      if (this.#unitPulls?.problem !== problem)
        this.#unitPulls = { problem, byRow: unitPullsByRow(problem, rowCount) };
      if (this.#unitPulls.byRow) return this.#alongOrder(column, this.#unitPulls.byRow);
    }
    return this.#byRank(column, problem);
  }

  #byRank({ ranks, missingRank }: RankedColumn, { care, pulls }: ReducedProblem): Pulls {
    const sums = this.#sums;
    const found = this.#found;
    const foundPulls = this.#foundPulls;
    const isSparse = care.length * SPARSE < missingRank;
    for (let i = 0; i < care.length; i++) sums[ranks[care[i]]] += pulls[i];
    if (isSparse) {
      for (let i = 0; i < care.length; i++) found[i] = ranks[care[i]];
      found.subarray(0, care.length).sort();
    }
    const missingPull = sums[missingRank];
    sums[missingRank] = 0;
    let count = 0;
    for (let i = 0, end = isSparse ? care.length : missingRank; i < end; i++) {
      const rank = isSparse ? found[i] : i;
      const pull = sums[rank];
      sums[rank] = 0;
      found[count] = rank;
      foundPulls[count] = pull;
      count += Number(pull !== 0);
    }
    return this.#result(count, missingPull);
  }

  /** Reads two bits for every row, where `#byRank` writes eight bytes for every care point. */
  #alongOrder({ order, breaks }: RankedColumn, byRow: Int32Array): Pulls {
    const found = this.#found;
    const foundPulls = this.#foundPulls;
    const known = breaks.length;
    let count = 0;
    for (let i = 0, rank = 0; i < known; rank++) {
      let pull = pullOf(byRow, order[i++]);
      while (i < known && breaks[i] === 0) pull += pullOf(byRow, order[i++]);
      found[count] = rank;
      foundPulls[count] = pull;
      count += Number(pull !== 0);
    }
    let missingPull = 0;
    for (let i = known; i < order.length; i++) missingPull += pullOf(byRow, order[i]);
    return this.#result(count, missingPull);
  }

  #result(count: number, missingPull: number): Pulls {
    return { ranks: this.#found.subarray(0, count), pulls: this.#foundPulls.subarray(0, count), missingPull };
  }
}

/** Each row's pull in two bits, if all of them are 1 or -1, as they are when the loss counts errors. */
function unitPullsByRow({ care, pulls }: ReducedProblem, rowCount: number): Int32Array | undefined {
  const byRow = new Int32Array((rowCount + 15) >>> 4);
  for (let i = 0; i < care.length; i++) {
    if (Math.abs(pulls[i]) !== 1) return undefined;
    byRow[care[i] >>> 4] |= (pulls[i] & 3) << (2 * care[i]);
  }
  return byRow;
}

/** A shift uses only the last five bits of its count, and the second one brings back the sign. */
function pullOf(byRow: Int32Array, row: number): number {
  return (byRow[row >>> 4] << (30 - 2 * row)) >> 30;
}
