import type { float, int } from "../../../core/wasm/numbers.ts";
import { BlockSums, Blocks, TOTALS_BLOCK } from "./blocks.ts";
import { StumpSearch } from "./stump-search.ts";
import { LEAF, ROUNDING, Subproblem } from "./subproblem.ts";

/**
 * The rows, split by the root test under study. Going from one test to the next moves only the rows that
 * change sides, and what is known about the best subtree on each side carries over as a bound.
 * A tree's cost is the weight that it gets wrong, plus `leafCost` for each leaf.
 */
export class RootSplit {
  readonly left: Subproblem;
  readonly right: Subproblem;
  readonly columns: Blocks[];
  readonly sums: BlockSums;
  /** The cost of the best tree so far. */
  incumbent: float = Infinity;

  private readonly minLeaf: int;
  /** Whether a fourth leaf is allowed. */
  private readonly splitsBoth: boolean;
  private readonly counts: BlockSums;
  /** Most root tests are ruled out before `minLeaf` matters, so moves update `counts` only once it has. */
  private isCounting: boolean = false;
  private blocksInUse: int = TOTALS_BLOCK + 1;
  private work: float = 0;

  /** Every column must then be added. None has over `mostBlocks` blocks. */
  constructor(sums: BlockSums, mostBlocks: int, leafCost: float, minLeaf: int, splitsBoth: boolean) {
    const columns: Blocks[] = [];
    const counted = minLeaf > 1 ? sums.labels.length : 0;
    const ones = new Float64Array(counted).fill(1);
    const counts = new BlockSums(new Int32Array(counted), ones, 1, sums.columnCount, sums.blockCount);
    this.left = new Subproblem(new StumpSearch(sums, counts, true, mostBlocks), columns, leafCost, minLeaf);
    this.right = new Subproblem(new StumpSearch(sums, counts, false, mostBlocks), columns, leafCost, minLeaf);
    this.columns = columns;
    this.sums = sums;
    this.minLeaf = minLeaf;
    this.splitsBoth = splitsBoth;
    this.counts = counts;
    this.right.noteChange(sums.labels.length);
  }

  /** Sums and cells read so far. */
  get steps(): float {
    return this.work + this.left.stumps.work + this.right.stumps.work;
  }

  /** Only a tree that costs less than this is an improvement. */
  get limit(): float {
    return this.incumbent - ROUNDING;
  }

  /** Returns the errors of the column's best stump. */
  addColumn(order: Int32Array, isCut: Uint8Array, starts: Int32Array, isCategory: boolean): float {
    const index = this.columns.length;
    const column = new Blocks(order, isCut, starts, isCategory, this.blocksInUse);
    this.columns.push(column);
    this.blocksInUse += starts.length - 1;
    this.sums.addColumn(column, index);
    if (this.minLeaf > 1) this.counts.addColumn(column, index);
    return this.right.rescan(index);
  }

  /** Puts every row back on the right. */
  reset(): void {
    this.sums.reset();
    this.isCounting = false;
    this.noteMove(-this.left.stumps.rows);
    this.work += (this.sums.labels.length + this.sums.left.length) >> 3;
  }

  /** Moves `rows[start..end)`, which must all be on one side, to the other. */
  move(rows: Int32Array, start: int, end: int): void {
    if (start === end) return;
    this.sums.move(rows, start, end);
    if (this.isCounting) this.counts.move(rows, start, end);
    this.noteMove(this.sums.signed[rows[start]] > 0 ? end - start : start - end);
    this.work += (end - start) * (this.columns.length + 2);
  }

  /**
   * Makes the best tree under this root test the incumbent, if it is better. Returns a bound on that tree which
   * leaves `minLeaf` out, and so says something of the tests nearby. With `isProbe` the bound is as high as it can be.
   */
  consider(isProbe: boolean): float {
    const limit = this.limit;
    const isRelaxed = this.minLeaf > 1;
    // Scanning for the stumps of a side that is too small to have any would be wasted.
    const isCramped = isRelaxed && !(this.left.maySplit && this.right.maySplit);
    const bound = this.bound(isProbe ? Infinity : isCramped ? 0 : limit);
    const cost = isRelaxed && bound < limit ? this.cost(limit) : bound;
    if (cost < limit) this.incumbent = cost;
    return bound;
  }

  /** The cost of the best tree under this root test that keeps to every rule, if that is below `limit`. */
  cost(limit: float): float {
    const left = this.left;
    const right = this.right;
    if (Math.min(left.stumps.rows, right.stumps.rows) < this.minLeaf) return Infinity;
    if (this.minLeaf > 1 && !this.isCounting) this.startCounting();
    this.work += 2 * this.columns.length;
    if (this.splitsBoth) {
      const first = left.best(limit - (right.maySplit ? right.bound() : right.asLeaf));
      return first + right.best(limit - first);
    }
    const splittingLeft = left.best(limit - right.asLeaf) + right.asLeaf;
    const splittingRight = left.asLeaf + right.best(limit - left.asLeaf);
    if (splittingLeft <= splittingRight) right.choice = LEAF;
    else left.choice = LEAF;
    return Math.min(splittingLeft, splittingRight);
  }

  /**
   * The cost of the best tree under this root test, however small its leaves, if that is below `limit`.
   * Otherwise a lower bound on it of at least `limit`, found with as little scanning as will do.
   */
  private bound(limit: float): float {
    const left = this.left;
    const right = this.right;
    const stepsPerBound = this.columns.length + this.sums.classCount;
    let leftCost = left.bound();
    let rightCost = right.bound();
    this.work += 2 * stepsPerBound;
    while (true) {
      let cost = leftCost + rightCost;
      let next = left.staleness > right.staleness ? left : right;
      if (!this.splitsBoth) {
        next = leftCost + right.asLeaf <= left.asLeaf + rightCost ? left : right;
        cost = next === left ? leftCost + right.asLeaf : left.asLeaf + rightCost;
      }
      if (cost >= limit || next.staleness === 0) return cost;
      if (next === left) leftCost = left.tighten();
      else rightCost = right.tighten();
      this.work += stepsPerBound;
    }
  }

  private noteMove(rowsToLeft: int): void {
    this.left.noteChange(rowsToLeft);
    this.right.noteChange(-rowsToLeft);
  }

  private startCounting(): void {
    const rows = this.columns[0].order;
    for (let i = 0; i < rows.length; i++)
      if (this.sums.signed[rows[i]] * this.counts.signed[rows[i]] < 0) this.counts.move(rows, i, i + 1);
    this.isCounting = true;
  }
}
