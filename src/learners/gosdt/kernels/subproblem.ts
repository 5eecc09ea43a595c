import type { float, int } from "../../../core/wasm/numbers.ts";
import { type Blocks, TOTALS_BLOCK } from "./blocks.ts";
import { scanCuts } from "./cut-stumps.ts";
import { Knapsack, scanLevels } from "./level-stumps.ts";
import type { StumpSearch } from "./stump-search.ts";

/** A smaller difference between two costs than this is rounding. The mean row weighs about 1. */
export const ROUNDING: float = 1e-7;
export const LEAF = -1;

/**
 * The rows on one side of the root, with a lower bound on each column's best stump among them.
 * A row that arrives cannot lower a stump's errors, and one that departs lowers them by its weight at most,
 * so a column is scanned again only when its old result no longer rules it out. An arrival can make a small leaf
 * legal, so these bounds leave `minLeaf` out, and only `best` applies it.
 */
export class Subproblem {
  readonly stumps: StumpSearch;
  weight: float = 0;
  /** The column of the stump that `best` last found, or `LEAF`. */
  choice: int = LEAF;

  private readonly leafCost: float;
  private readonly minLeaf: int;
  private readonly columns: Blocks[];
  private readonly knapsack: Knapsack;
  /** Each column's errors at its last scan, plus the weight that had departed until then. */
  private readonly errors: Float64Array;
  /** The value of `changes` at each column's last scan. */
  private readonly scannedAt: Float64Array;
  private leafErrors: float = 0;
  private departed: float = 0;
  private changes: float = 1;
  /** The first column with the least in `errors`. */
  private leader: int = 0;
  /** The column, or the plain leaf, that gave the last `bound`. */
  private favourite: int = LEAF;

  constructor(stumps: StumpSearch, columns: Blocks[], leafCost: float, minLeaf: int) {
    this.leafCost = leafCost;
    this.minLeaf = minLeaf;
    this.columns = columns;
    this.stumps = stumps;
    this.knapsack = new Knapsack(stumps, minLeaf);
    this.errors = new Float64Array(stumps.sums.columnCount);
    this.scannedAt = new Float64Array(stumps.sums.columnCount);
  }

  /** Call once the sums show that `count` rows have arrived or, if it is negative, departed. */
  noteChange(count: int): void {
    const totals = this.stumps.totals;
    let weight: float = 0;
    let majority: float = 0;
    for (let label = 0, classCount = totals.length; label < classCount; label++) {
      totals[label] = this.stumps.weightIn(TOTALS_BLOCK, label);
      weight += totals[label];
      majority = Math.max(majority, totals[label]);
    }
    if (count < 0) this.departed += this.weight - weight;
    this.stumps.rows += count;
    this.weight = weight;
    this.changes += Math.max(count, -count);
    this.leafErrors = weight - majority;
    if (this.departed <= this.stumps.sums.labels.length) return;
    // Left to grow, this sum would round away the errors that are added to it.
    for (let column = 0; column < this.errors.length; column++) this.errors[column] -= this.departed;
    this.departed = 0;
  }

  get asLeaf(): float {
    return this.leafErrors + this.leafCost;
  }

  get maySplit(): boolean {
    return this.stumps.rows >= 2 * this.minLeaf;
  }

  /** A lower bound on the cost of the best leaf or stump here. But for `minLeaf`, it is exact if `staleness` is 0. */
  bound(): float {
    const asLeaf = this.asLeaf;
    const asStump = this.errors.length > 0 ? this.stumpCost(this.leastErrors(this.leader)) : Infinity;
    this.favourite = asStump < asLeaf ? this.leader : LEAF;
    return Math.min(asStump, asLeaf);
  }

  /** How many rows have come or gone since the subtree behind the last `bound` was scanned. */
  get staleness(): float {
    return this.favourite === LEAF ? 0 : this.changes - this.scannedAt[this.favourite];
  }

  /** Scans the column behind the last `bound`, and returns the new bound. */
  tighten(): float {
    this.rescan(this.favourite);
    return this.bound();
  }

  /** The errors of the column's best stump, however small its leaves. */
  rescan(column: int): float {
    const found = this.weight - this.mostCorrect(column, 1, 0);
    const errors = this.errors;
    errors[column] = found + this.departed;
    this.scannedAt[column] = this.changes;
    let leader = 0;
    for (let other = 1; other < errors.length; other++) if (errors[other] < errors[leader]) leader = other;
    this.leader = leader;
    return found;
  }

  /** The cost of the best stump that keeps to `minLeaf`, if that is below `limit` and the leaf's. Else the leaf's. */
  best(limit: float): float {
    const minLeaf = this.minLeaf;
    let cost = this.asLeaf;
    this.choice = LEAF;
    for (let column = 0; this.maySplit && column < this.errors.length; column++) {
      const least = Math.min(cost, limit);
      const isStale = this.scannedAt[column] < this.changes;
      if (isStale && this.improves(this.leastErrors(column), least)) this.rescan(column);
      let errors = this.leastErrors(column);
      if (minLeaf > 1 && this.improves(errors, least)) {
        const bar = this.stumpCost(this.weight) - least;
        const correct = this.mostCorrect(column, minLeaf, bar);
        errors = correct > bar ? Math.max(this.weight - correct, 0) : Infinity;
      }
      if (!this.improves(errors, least)) continue;
      cost = this.stumpCost(errors);
      this.choice = column;
    }
    return cost;
  }

  /** The column of `choice`, then the blocks of a category that go left, or a cut and whether missing values do. */
  describeChoice(): Int32Array {
    if (this.choice === LEAF) return new Int32Array(0);
    const stumps = this.stumps;
    const column = this.columns[this.choice];
    this.mostCorrect(this.choice, this.minLeaf, this.weight - this.leafErrors);
    const details: int[] = column.isCategory
      ? this.knapsack.leftBlocks(column)
      : [stumps.position, Number(stumps.missingLeft)];
    const description = new Int32Array(1 + details.length);
    description[0] = this.choice;
    for (let i = 0; i < details.length; i++) description[1 + i] = details[i];
    return description;
  }

  private stumpCost(errors: float): float {
    return errors + 2 * this.leafCost;
  }

  private improves(errors: float, least: float): boolean {
    return this.stumpCost(errors) < least && errors < this.leafErrors - ROUNDING;
  }

  private leastErrors(column: int): float {
    return Math.max(this.errors[column] - this.departed, 0);
  }

  private mostCorrect(index: int, minLeaf: int, bar: float): float {
    const stumps = this.stumps;
    const column = this.columns[index];
    stumps.minLeaf = minLeaf;
    stumps.correct = bar;
    if (column.isCategory) {
      scanLevels(stumps, column, this.knapsack);
    } else {
      scanCuts(stumps, column, false);
      if (column.known < column.order.length) scanCuts(stumps, column, true);
    }
    return stumps.correct;
  }
}
