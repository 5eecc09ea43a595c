import { type Dataset, type Feature, gather } from "../../../table/dataset.ts";
import { argsort } from "../../../table/orders.ts";
import { sortedRows } from "../../../table/subset.ts";
import { RowSet } from "../row-set.ts";

/** Below this share of a span's rows, a node sorts its own sooner than it picks them out. */
const SMALLEST_PICKED_SHARE = 1 / 32;

/** A range of each column's sorted rows. Without `lists`, of the sort that all learners share, which must not change. */
export interface Span {
  lists?: Int32Array[];
  start: number;
  end: number;
}

export interface SortedNode {
  rows: Int32Array;
  /** Holds the node's rows, and perhaps others. */
  span: Span;
}

/**
 * Gives each node its rows in each column's order. Usually a node's span is divided among its children in place, so
 * that each costs only its own rows. Children that overlap, or that are too few to repay it, pick theirs out of it.
 */
export class NodeOrders {
  readonly #features: Feature[];
  readonly #goesRight: Uint8Array;
  readonly #spare: Int32Array;
  readonly #inNode: RowSet;
  /** Whose rows are in that set. */
  #marked: { node?: SortedNode; rows: Int32Array } = { rows: new Int32Array(0) };
  /** Some learners never ask. */
  #isUsed = false;

  constructor({ features, rows }: Dataset) {
    this.#features = features;
    this.#goesRight = new Uint8Array(rows);
    this.#spare = new Int32Array(rows);
    this.#inNode = new RowSet(rows);
  }

  /** Valid until the next call. `keeps` says that `divide` may follow, so that what is picked out is worth keeping. */
  sorted(node: SortedNode, column: number, keeps: boolean): Int32Array {
    this.#isUsed = true;
    const { rows, span } = node;
    if (span.end - span.start === rows.length) return this.#inSpan(span, column);
    if (!keeps) return this.#pick(node, column, this.#spare.subarray(0, rows.length));
    this.#keep(node);
    return this.#inSpan(node.span, column);
  }

  /** Narrows the children's spans, which are otherwise the node's. */
  divide(node: SortedNode, children: SortedNode[]): void {
    if (!this.#isUsed) return;
    const { rows, span } = node;
    const overlap = children.reduce((sum, child) => sum + child.rows.length, 0) > rows.length;
    if (overlap) return;
    if (!span.lists || span.end - span.start > rows.length) this.#keep(node);
    this.#halve(node.span, children);
  }

  /** Many children are halved again and again, so that one tight loop serves every kind of split. */
  #halve(span: Span, children: SortedNode[]): void {
    if (children.length === 1) {
      children[0].span = span;
      return;
    }
    const { lists = [], start, end } = span;
    const half = children.length >> 1;
    let middle = start;
    for (const [child, { rows }] of children.entries()) {
      mark(this.#goesRight, rows, Number(child >= half));
      if (child < half) middle += rows.length;
    }
    for (const order of lists) partition(order, start, end, this.#goesRight, this.#spare);
    this.#halve({ lists, start, end: middle }, children.slice(0, half));
    this.#halve({ lists, start: middle, end }, children.slice(half));
  }

  #inSpan({ lists, start, end }: Span, column: number): Int32Array {
    return (lists?.[column] ?? sortedRows(this.#features[column])).subarray(start, end);
  }

  /** Gives the node lists of its own. */
  #keep(node: SortedNode): void {
    const size = node.rows.length;
    const all = new Int32Array(size * this.#features.length);
    const lists = this.#features.map((_, column) =>
      this.#pick(node, column, all.subarray(column * size, (column + 1) * size)),
    );
    node.span = { lists, start: 0, end: size };
  }

  #pick(node: SortedNode, column: number, picked: Int32Array): Int32Array {
    const { rows } = node;
    const order = this.#inSpan(node.span, column);
    if (rows.length === order.length) {
      picked.set(order);
    } else if (rows.length < SMALLEST_PICKED_SHARE * order.length) {
      const places = argsort(gather(this.#features[column].values, rows));
      for (let i = 0; i < rows.length; i++) picked[i] = rows[places[i]];
    } else {
      if (this.#marked.node !== node) {
        this.#inNode.clear(this.#marked.rows);
        this.#inNode.add(rows);
        this.#marked = { node, rows: rows.slice() };
      }
      this.#inNode.pick(order, picked);
    }
    return picked;
  }
}

function mark(marks: Uint8Array, rows: Int32Array, value: number): void {
  for (let i = 0; i < rows.length; i++) marks[rows[i]] = value;
}

/**
 * Stable. Each row is written to both sides and only one side advances, so there is no branch to mispredict.
 * Reading four rows before writing any lets the processor fetch them together.
 */
function partition(
  order: Int32Array,
  start: number,
  end: number,
  goesRight: Uint8Array,
  spare: Int32Array,
): void {
  let left = start;
  let i = start;
  for (; i + 3 < end; i += 4) {
    const a = order[i];
    const b = order[i + 1];
    const c = order[i + 2];
    const d = order[i + 3];
    const afterA = left + 1 - goesRight[a];
    const afterB = afterA + 1 - goesRight[b];
    const afterC = afterB + 1 - goesRight[c];
    const afterD = afterC + 1 - goesRight[d];
    order[left] = spare[i - left] = a;
    order[afterA] = spare[i + 1 - afterA] = b;
    order[afterB] = spare[i + 2 - afterB] = c;
    order[afterC] = spare[i + 3 - afterC] = d;
    left = afterD;
  }
  for (; i < end; i++) {
    const row = order[i];
    order[left] = spare[i - left] = row;
    left += 1 - goesRight[row];
  }
  order.set(spare.subarray(0, end - left), left);
}
