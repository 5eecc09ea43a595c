import type { ColumnTest } from "../shared/column-test.ts";
import { majorityWeight, totalWeight } from "../shared/instance-weights.ts";
import type { BlockedColumn } from "./blocks.ts";
import { ROUNDING, type Rules } from "./rules.ts";
import type { SideView } from "./side-view.ts";
import { lastStump, type Scan, scanColumn } from "./stumps.ts";

interface Shared extends Rules {
  columns: BlockedColumn[];
  offsets: number[];
  scan: Scan;
}

/** A stump on some column, or with none a leaf. */
export interface Subtree {
  cost: number;
  column?: number;
}

const LEAF = -1;

/**
 * The rows on one side of the root, with a lower bound on each column's best stump among them.
 * A row that arrives cannot lower a stump's errors, and one that departs lowers them by its weight at most,
 * so a column is scanned again only when its old result no longer rules it out. An arrival can make a small leaf
 * legal, so these bounds leave `minLeaf` out, and only `best` applies it.
 */
export class Subproblem {
  readonly view: SideView;
  size = 0;
  weight = 0;

  readonly #shared: Shared;
  /** Each column's errors at its last scan, plus the weight that had departed until then. */
  readonly #errors: Float64Array;
  /** The value of `#changes` at each column's last scan. */
  readonly #scannedAt: Float64Array;
  #leafErrors = 0;
  #departed = 0;
  #changes = 1;
  /** The first column with the least in `#errors`. */
  #leader = 0;
  /** The column, or the plain leaf, that gave the last `bound`. */
  #favourite = LEAF;

  constructor(view: SideView, shared: Shared) {
    this.view = view;
    this.#shared = shared;
    this.#errors = new Float64Array(shared.columns.length);
    this.#scannedAt = new Float64Array(shared.columns.length);
  }

  /** Call once the view shows that `count` rows have arrived or, if it is negative, departed. */
  noteChange(count: number): void {
    const { totals, weights, tags } = this.view;
    const weight = totalWeight(totals, weights);
    if (count < 0) this.#departed += this.weight - weight;
    this.size += count;
    this.weight = weight;
    this.#changes += Math.abs(count);
    this.#leafErrors = weight - majorityWeight(totals, weights);
    if (this.#departed <= tags.length) return;
    // Left to grow, this sum would round away the errors that are added to it.
    for (let column = 0; column < this.#errors.length; column++) this.#errors[column] -= this.#departed;
    this.#departed = 0;
  }

  get asLeaf(): number {
    return this.#leafErrors + this.#shared.leafCost;
  }

  get maySplit(): boolean {
    return this.size >= 2 * this.#shared.minLeaf;
  }

  /** A lower bound on the cost of the best leaf or stump here. But for `minLeaf`, it is exact if `staleness` is 0. */
  bound(): number {
    const { asLeaf } = this;
    const asStump =
      this.#errors.length > 0 ? this.#leastErrors(this.#leader) + 2 * this.#shared.leafCost : Infinity;
    this.#favourite = asStump < asLeaf ? this.#leader : LEAF;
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

  /** The errors of the column's best stump, however small its leaves. */
  scan(column: number): number {
    const errors = this.weight - this.#mostCorrect(column, 1, 0);
    this.#errors[column] = errors + this.#departed;
    this.#scannedAt[column] = this.#changes;
    this.#leader = indexOfLeast(this.#errors);
    return errors;
  }

  /** The best stump that keeps to `minLeaf`, if it costs less than both `limit` and the leaf. Otherwise the leaf. */
  best(limit: number): Subtree {
    const { columns, leafCost, minLeaf } = this.#shared;
    let best: Subtree = { cost: this.asLeaf };
    const improves = (errors: number): boolean =>
      errors + 2 * leafCost < Math.min(best.cost, limit) && errors < this.#leafErrors - ROUNDING;
    for (let column = 0; this.maySplit && column < columns.length; column++) {
      const isStale = this.#scannedAt[column] < this.#changes;
      if (isStale && improves(this.#leastErrors(column))) this.scan(column);
      let errors = this.#leastErrors(column);
      if (minLeaf > 1 && improves(errors)) {
        const bar = this.weight + 2 * leafCost - Math.min(best.cost, limit);
        const correct = this.#mostCorrect(column, minLeaf, bar);
        errors = correct > bar ? Math.max(this.weight - correct, 0) : Infinity;
      }
      if (improves(errors)) best = { cost: errors + 2 * leafCost, column };
    }
    return best;
  }

  /** The test of what `best` found, unless that was a leaf. */
  testOf({ column }: Subtree): ColumnTest | undefined {
    if (column === undefined) return undefined;
    const { columns, offsets, scan, minLeaf } = this.#shared;
    this.#mostCorrect(column, minLeaf, minLeaf > 1 ? this.weight - this.#leafErrors : 0);
    return lastStump(scan, columns[column], offsets[column], this.view);
  }

  #leastErrors(column: number): number {
    return Math.max(this.#errors[column] - this.#departed, 0);
  }

  #mostCorrect(column: number, minLeaf: number, bar: number): number {
    const { columns, offsets, scan } = this.#shared;
    scan.minLeaf = minLeaf;
    scan.correct = bar;
    scanColumn(scan, columns[column], offsets[column], this.view);
    return scan.correct;
  }
}

function indexOfLeast(values: Float64Array): number {
  let index = 0;
  for (let other = 1, least = values[0]; other < values.length; other++) {
    if (values[other] >= least) continue;
    least = values[other];
    index = other;
  }
  return index;
}
