import type { float, int } from "../../../core/wasm/numbers.ts";
import { Column } from "./column.ts";
import { Knapsack } from "./knapsack.ts";
import { ROUNDING, type Rules } from "./rules.ts";
import { Scan } from "./scan.ts";
import { Counts, SideView } from "./side-view.ts";
import { LEAF, Subproblem } from "./subproblem.ts";

/**
 * The rows, parted by the root test under study. Going from one test to the next moves only the rows that
 * change sides, and what is known about the best subtree on each side carries over as a bound.
 */
export class RootSplit {
  readonly left: Subproblem;
  readonly right: Subproblem;
  readonly columns: Column[];
  readonly labels: Int32Array;
  readonly rules: Rules;
  /** Its `work` counts the steps of the whole search. */
  readonly scan: Scan;
  /** The cost of the best tree so far. */
  incumbent: float = Infinity;

  private readonly counts: Counts;
  /** For each row, the count that it adds to in every column, padded to a multiple of four with the unused count 0. */
  private readonly entries: Int32Array;
  private readonly width: int;
  private countsInUse: int = 1;

  /** `blocks` has the number in each column, all of which must then be added. All rows start on the right. */
  constructor(labels: Int32Array, rules: Rules, blocks: Int32Array) {
    const classCount = rules.weights.length;
    let allBlocks = 0;
    let mostBlocks = 0;
    for (let column = 0; column < blocks.length; column++) {
      allBlocks += blocks[column];
      mostBlocks = Math.max(mostBlocks, blocks[column]);
    }
    const columns: Column[] = [];
    const counts = new Counts(1 + allBlocks * classCount, labels.length);
    const scan = new Scan(classCount, mostBlocks);
    const knapsack = new Knapsack(mostBlocks, rules.minLeaf);
    this.left = new Subproblem(new SideView(counts, rules, 0), columns, blocks.length, scan, knapsack);
    this.right = new Subproblem(
      new SideView(counts, rules, classCount),
      columns,
      blocks.length,
      scan,
      knapsack,
    );
    this.columns = columns;
    this.labels = labels;
    this.rules = rules;
    this.scan = scan;
    this.counts = counts;
    this.width = (blocks.length + 3) & ~3;
    this.entries = new Int32Array(labels.length * ((blocks.length + 3) & ~3));
    for (let row = 0; row < labels.length; row++) this.right.view.totals[labels[row]]++;
    this.right.noteChange(labels.length);
    this.tagAllRight();
  }

  /** Only a tree that costs less than this is an improvement. */
  get limit(): float {
    return this.incumbent - ROUNDING;
  }

  addColumn(order: Int32Array, isCut: Uint8Array, starts: Int32Array, isCategory: boolean): void {
    const index = this.columns.length;
    const whole = this.counts.whole;
    const entries = this.entries;
    const labels = this.labels;
    const width = this.width;
    this.columns.push(new Column(order, isCut, starts, isCategory, this.countsInUse));
    for (let block = 0; block + 1 < starts.length; block++) {
      const first = this.countsInUse;
      for (let position = starts[block], end = starts[block + 1]; position < end; position++) {
        const row = order[position];
        const entry = first + labels[row];
        entries[row * width + index] = entry;
        whole[entry]++;
      }
      this.countsInUse += this.rules.weights.length;
    }
  }

  /** Puts every row back on the right. */
  reset(): void {
    const totals = this.left.view.totals;
    for (let label = 0; label < totals.length; label++) this.right.view.totals[label] += totals[label];
    totals.fill(0);
    this.counts.left.fill(0);
    this.right.noteChange(this.left.size);
    this.left.noteChange(-this.left.size);
    this.tagAllRight();
    this.scan.work += (this.labels.length + this.counts.left.length) >> 3;
  }

  /** Moves `rows[start..end)`, which must all be on the other side. */
  move(rows: Int32Array, start: int, end: int, toLeft: boolean): void {
    const to = toLeft ? this.left : this.right;
    const from = toLeft ? this.right : this.left;
    retag(rows, start, end, this.labels, from.view, to.view);
    addToCounts(rows, start, end, this.entries, this.width, this.counts.left, toLeft ? 1 : -1);
    from.noteChange(start - end);
    to.noteChange(end - start);
    this.scan.work += (end - start) * (this.columns.length + 2);
  }

  /**
   * Makes the best tree under this root test the incumbent, if it is better. Returns a bound on that tree which
   * leaves `minLeaf` out, and so says something of the tests nearby. With `isProbe` the bound is as high as it can be.
   */
  consider(isProbe: boolean): float {
    const limit = this.limit;
    const isRelaxed = this.rules.minLeaf > 1;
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
    if (Math.min(left.size, right.size) < this.rules.minLeaf) return Infinity;
    this.scan.work += 2 * this.columns.length;
    if (this.rules.splitsBoth) {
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
    const stepsPerBound = this.columns.length + this.rules.weights.length;
    let leftCost = left.bound();
    let rightCost = right.bound();
    this.scan.work += 2 * stepsPerBound;
    while (true) {
      let cost = leftCost + rightCost;
      let next = left.staleness > right.staleness ? left : right;
      if (!this.rules.splitsBoth) {
        next = leftCost + right.asLeaf <= left.asLeaf + rightCost ? left : right;
        cost = next === left ? leftCost + right.asLeaf : left.asLeaf + rightCost;
      }
      if (cost >= limit || next.staleness === 0) return cost;
      if (next === left) leftCost = left.tighten();
      else rightCost = right.tighten();
      this.scan.work += stepsPerBound;
    }
  }

  private tagAllRight(): void {
    const tags = this.counts.tags;
    const labels = this.labels;
    const firstTag = this.right.view.firstTag;
    for (let row = 0, rows = labels.length; row < rows; row++) tags[row] = firstTag + labels[row];
  }
}

function retag(
  rows: Int32Array,
  start: int,
  end: int,
  labels: Int32Array,
  from: SideView,
  to: SideView,
): void {
  const tags = to.counts.tags;
  const gaining = to.totals;
  const losing = from.totals;
  for (let i = start, firstTag = to.firstTag; i < end; i++) {
    const label = labels[rows[i]];
    tags[rows[i]] = firstTag + label;
    gaining[label]++;
    losing[label]--;
  }
}

/** The hottest loop of the search. Reading four counts before writing any makes it twice as fast. */
function addToCounts(
  rows: Int32Array,
  start: int,
  end: int,
  entries: Int32Array,
  width: int,
  counts: Int32Array,
  change: int,
): void {
  for (let i = start; i < end; i++) {
    for (let at = rows[i] * width, last = at + width; at < last; at += 4) {
      const a = entries[at];
      const b = entries[at + 1];
      const c = entries[at + 2];
      const d = entries[at + 3];
      const atA = counts[a];
      const atB = counts[b];
      const atC = counts[c];
      const atD = counts[d];
      counts[a] = atA + change;
      counts[b] = atB + change;
      counts[c] = atC + change;
      counts[d] = atD + change;
    }
  }
}
