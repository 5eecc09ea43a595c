import type { BlockedColumn } from "./blocks.ts";
import type { ColumnTest } from "./column-test.ts";
import type { SideView } from "./side-view.ts";
import { bestStump, indexOfLargest, mostCorrect, type Scan } from "./stumps.ts";

interface Shared {
  columns: BlockedColumn[];
  offsets: number[];
  scan: Scan;
  leafCost: number;
}

const LEAF = -1;

/**
 * The rows on one side of the root, with a lower bound on each column's best stump among them.
 * A row that arrives cannot lower a stump's errors, and one that departs lowers them by one at most,
 * so a column is scanned again only when its old result no longer rules it out.
 */
export class Subproblem {
  readonly view: SideView;
  size = 0;

  readonly #shared: Shared;
  /** Each column's errors at its last scan, plus the departures until then. */
  readonly #errors: Float64Array;
  /** The value of `#changes` at each column's last scan. */
  readonly #scannedAt: Float64Array;
  #departures = 0;
  #changes = 1;
  /** The column, or the plain leaf, that gave the last `bound`. */
  #favourite = LEAF;

  constructor(view: SideView, shared: Shared) {
    this.view = view;
    this.#shared = shared;
    this.#errors = new Float64Array(shared.columns.length);
    this.#scannedAt = new Float64Array(shared.columns.length);
  }

  noteArrivals(count: number): void {
    this.size += count;
    this.#changes += count;
  }

  noteDepartures(count: number): void {
    this.size -= count;
    this.#changes += count;
    this.#departures += count;
  }

  /** A lower bound on the cost of the best leaf or stump here. It is exact when `staleness` is then 0. */
  bound(): number {
    const errors = this.#errors;
    const { totals } = this.view;
    const { leafCost } = this.#shared;
    let least = 0;
    for (let column = 1; column < errors.length; column++) if (errors[column] < errors[least]) least = column;
    const asLeaf = this.size - totals[indexOfLargest(totals)] + leafCost;
    const asStump =
      errors.length > 0 ? Math.max(errors[least] - this.#departures, 0) + 2 * leafCost : Infinity;
    this.#favourite = asStump < asLeaf ? least : LEAF;
    return Math.min(asStump, asLeaf);
  }

  /** How many rows have come or gone since the subtree behind the last `bound` was scanned. */
  get staleness(): number {
    return this.#favourite === LEAF ? 0 : this.#changes - this.#scannedAt[this.#favourite];
  }

  /** Scans the column behind the last `bound`, and returns the new bound. */
  tighten(): number {
    this.scan(this.#favourite);
    return this.bound();
  }

  /** The errors of the column's best stump. */
  scan(column: number): number {
    const { columns, offsets, scan } = this.#shared;
    const errors = this.size - mostCorrect(scan, columns[column], offsets[column], this.view);
    this.#errors[column] = errors + this.#departures;
    this.#scannedAt[column] = this.#changes;
    return errors;
  }

  /** The test behind the last `bound`, unless that was a leaf's. */
  bestTest(): ColumnTest | undefined {
    const { columns, offsets, scan } = this.#shared;
    const column = this.#favourite;
    return column === LEAF ? undefined : bestStump(scan, columns[column], offsets[column], this.view);
  }
}
