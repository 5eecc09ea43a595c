import type { float, int } from "../../../core/wasm/numbers.ts";
import type { Rules } from "./rules.ts";

/** What both sides of a root test read. */
export class Counts {
  /** Class counts for every block of every column: of all the rows, and of those on the left. */
  readonly whole: Int32Array;
  readonly left: Int32Array;
  /** Each row's class, plus the number of classes if the row is on the right. */
  readonly tags: Int32Array;

  constructor(size: int, rows: int) {
    this.whole = new Int32Array(size);
    this.left = new Int32Array(size);
    this.tags = new Int32Array(rows);
  }
}

/** One side of a root test, as a stump search sees it. */
export class SideView {
  readonly counts: Counts;
  readonly rules: Rules;
  /** Class counts of this side's rows. */
  readonly totals: Int32Array;
  /** The tag of class 0 on this side. */
  readonly firstTag: int;

  constructor(counts: Counts, rules: Rules, firstTag: int) {
    this.counts = counts;
    this.rules = rules;
    this.totals = new Int32Array(rules.weights.length);
    this.firstTag = firstTag;
  }

  /** Only the left's counts are kept, which halves the cost of moving a row. */
  countAt(entry: int): int {
    const left = this.counts.left[entry];
    return this.firstTag === 0 ? left : this.counts.whole[entry] - left;
  }

  weightOf(label: int): float {
    return this.rules.weights[label] * this.totals[label];
  }
}
