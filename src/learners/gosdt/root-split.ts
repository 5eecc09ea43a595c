import { InputError } from "../../core/input-error.ts";
import type { ClassTarget } from "../../table/dataset.ts";
import type { ColumnTest } from "../shared/column-test.ts";
import { type BlockedColumn, blockCount, rowsOfBlock } from "./blocks.ts";
import type { Rules } from "./rules.ts";
import type { SideView } from "./side-view.ts";
import { createScan, type Scan } from "./stumps.ts";
import { Subproblem, type Subtree } from "./subproblem.ts";

const MOST_COUNTS = 2 ** 26;

/**
 * The rows, parted by the root test under study. Going from one test to the next moves only the rows that
 * change sides, and what is known about the best subtree on each side carries over as a bound.
 */
export class RootSplit {
  readonly left: Subproblem;
  readonly right: Subproblem;
  readonly rules: Rules;

  readonly #columns: BlockedColumn[];
  readonly #offsets: number[] = [];
  readonly #labels: Int32Array;
  readonly #classCount: number;
  readonly #tags: Int32Array;
  readonly #rightTags: Int32Array;
  /**
   * For each row, the count that it adds to in every column, padded to a multiple of four with the unused
   * count 0.
   */
  readonly #entries: Int32Array;
  readonly #width: number;
  readonly #scan: Scan;
  #work = 0;

  /** The columns are of no use until each has been through `countColumn`. All rows start on the right. */
  constructor(columns: BlockedColumn[], { labels, classes }: ClassTarget, rules: Rules) {
    const { weights } = rules;
    const rowsPerWeight = 1 / Math.max(...weights);
    this.rules = rules;
    this.#columns = columns;
    this.#labels = labels;
    this.#classCount = classes.length;
    let size = 1;
    for (const column of columns) {
      this.#offsets.push(size);
      size += blockCount(column) * classes.length;
    }
    if (size > MOST_COUNTS) throw tooManyCounts(columns, classes.length);
    this.#width = 4 * Math.ceil(columns.length / 4);
    this.#entries = new Int32Array(labels.length * this.#width);
    this.#rightTags = labels.map((label) => label + classes.length);
    this.#tags = this.#rightTags.slice();
    this.#scan = createScan(classes.length, columns);
    const [wholeCounts, leftCounts] = [new Int32Array(size), new Int32Array(size)];
    const side = (firstTag: number): Subproblem =>
      new Subproblem(
        {
          wholeCounts,
          leftCounts,
          totals: new Int32Array(classes.length),
          weights,
          rowsPerWeight,
          tags: this.#tags,
          firstTag,
        },
        { ...rules, columns, offsets: this.#offsets, scan: this.#scan },
      );
    this.left = side(0);
    this.right = side(classes.length);
    for (let row = 0; row < labels.length; row++) this.right.view.totals[labels[row]]++;
    this.right.noteChange(labels.length);
  }

  get work(): number {
    return this.#work + this.#scan.work;
  }

  weightOf(row: number): number {
    return this.rules.weights[this.#labels[row]];
  }

  countColumn(index: number): void {
    const { order, starts } = this.#columns[index];
    const { wholeCounts } = this.right.view;
    const [entries, labels, width] = [this.#entries, this.#labels, this.#width];
    for (let block = 0; block + 1 < starts.length; block++) {
      const first = this.#offsets[index] + block * this.#classCount;
      for (let position = starts[block], end = starts[block + 1]; position < end; position++) {
        const row = order[position];
        const entry = first + labels[row];
        entries[row * width + index] = entry;
        wholeCounts[entry]++;
      }
    }
  }

  /** Puts every row back on the right. */
  reset(): void {
    const { left, right } = this;
    for (const [label, count] of left.view.totals.entries()) right.view.totals[label] += count;
    left.view.totals.fill(0);
    left.view.leftCounts.fill(0);
    right.noteChange(left.size);
    left.noteChange(-left.size);
    this.#tags.set(this.#rightTags);
    this.#work += (this.#tags.length + left.view.leftCounts.length) >> 3;
  }

  /** Moves `rows[start..end)`, which must all be on the other side, to `to`. */
  move(rows: Int32Array, start: number, end: number, to: Subproblem): void {
    const from = to === this.left ? this.right : this.left;
    const width = this.#width;
    retag(rows, start, end, this.#labels, from.view, to.view);
    addToCounts(rows, start, end, this.#entries, width, to.view.leftCounts, to === this.left ? 1 : -1);
    from.noteChange(start - end);
    to.noteChange(end - start);
    this.#work += (end - start) * (this.#columns.length + 2);
  }

  moveBlock(column: BlockedColumn, block: number, to: Subproblem): void {
    const rows = rowsOfBlock(column, block);
    this.move(rows, 0, rows.length, to);
  }

  /** Makes `leftRows` the whole of the left side. */
  place(leftRows: Int32Array): void {
    this.reset();
    this.move(leftRows, 0, leftRows.length, this.left);
  }

  /**
   * The cost of the best tree under this root test, however small its leaves, if that is below `limit`.
   * Otherwise a lower bound on it of at least `limit`, found with as little scanning as will do.
   */
  bound(limit: number): number {
    const { left, right } = this;
    const splitsBoth = this.rules.maxLeaves > 3;
    let leftCost = left.bound();
    let rightCost = right.bound();
    this.#work += 2 * (this.#columns.length + this.#classCount);
    for (;;) {
      let cost = leftCost + rightCost;
      let next = left.staleness > right.staleness ? left : right;
      if (!splitsBoth) {
        next = leftCost + right.asLeaf <= left.asLeaf + rightCost ? left : right;
        cost = next === left ? leftCost + right.asLeaf : left.asLeaf + rightCost;
      }
      if (cost >= limit || next.staleness === 0) return cost;
      if (next === left) leftCost = left.tighten();
      else rightCost = right.tighten();
      this.#work += this.#columns.length + this.#classCount;
    }
  }

  /** The cost of the best tree under this root test that keeps to every rule, if that is below `limit`. */
  cost(limit: number): number {
    if (Math.min(this.left.size, this.right.size) < this.rules.minLeaf) return Infinity;
    this.#work += 2 * this.#columns.length;
    const [left, right] = this.#subtrees(limit);
    return left.cost + right.cost;
  }

  /** The best test for each side, where one pays for its extra leaf. */
  childTests(): (ColumnTest | undefined)[] {
    const [left, right] = this.#subtrees(Infinity);
    return [this.left.testOf(left), this.right.testOf(right)];
  }

  #subtrees(limit: number): [Subtree, Subtree] {
    const { left, right } = this;
    if (this.rules.maxLeaves > 3) {
      const first = left.best(limit - (right.maySplit ? right.bound() : right.asLeaf));
      return [first, right.best(limit - first.cost)];
    }
    const [first, second] = [left.best(limit - right.asLeaf), right.best(limit - left.asLeaf)];
    return first.cost + right.asLeaf <= left.asLeaf + second.cost
      ? [first, { cost: right.asLeaf }]
      : [{ cost: left.asLeaf }, second];
  }
}

function retag(
  rows: Int32Array,
  start: number,
  end: number,
  labels: Int32Array,
  from: SideView,
  to: SideView,
): void {
  const { tags, totals: gaining, firstTag } = to;
  const losing = from.totals;
  for (let i = start; i < end; i++) {
    const label = labels[rows[i]];
    tags[rows[i]] = firstTag + label;
    gaining[label]++;
    losing[label]--;
  }
}

/** The hottest loop of the search. Reading four counts before writing any makes it twice as fast. */
function addToCounts(
  rows: Int32Array,
  start: number,
  end: number,
  entries: Int32Array,
  width: number,
  counts: Int32Array,
  change: number,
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

function tooManyCounts(columns: BlockedColumn[], classCount: number): InputError {
  const widest = columns.reduce((most, column) => (blockCount(column) > blockCount(most) ? column : most));
  return new InputError(
    `GOSDT cannot keep counts of ${classCount} classes for so many columns and levels. Leave out some columns, starting with "${widest.feature.schema.name}".`,
  );
}
