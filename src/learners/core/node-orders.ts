import { type Feature, sortedRows } from "../../table/dataset.ts";
import { RowSet } from "./row-set.ts";

/** A node's rows, which lie from `start` in a list of all rows that is reordered as nodes divide. */
export interface Span {
  start: number;
  rows: Int32Array;
}

/** Gives each node its rows in each column's order, without ever sorting again. */
export interface NodeOrders {
  /** Call before `sorted`. */
  enter(node: Span): void;
  /** Valid until the next call. */
  sorted(column: number): Int32Array;
  /** Says that the node last entered has these children, some of which will be entered. */
  divide(children: Span[]): void;
}

/** Picks a node's rows out of the shared orders. It copies nothing, but any node costs as much as the root. */
export class FilteredOrders implements NodeOrders {
  readonly #features: Feature[];
  readonly #picked: Int32Array;
  #inNode = new RowSet(0);
  #size = 0;

  constructor(features: Feature[], rowCount: number) {
    this.#features = features;
    this.#picked = new Int32Array(rowCount);
  }

  enter({ rows }: Span): void {
    this.#size = rows.length;
    const rowCount = this.#picked.length;
    if (rows.length < rowCount) this.#inNode = new RowSet(rowCount).add(rows);
  }

  sorted(column: number): Int32Array {
    const order = sortedRows(this.#features[column]);
    if (this.#size === order.length) return order;
    return this.#inNode.pick(order, this.#picked.subarray(0, this.#size));
  }

  divide(): void {}
}

/** Keeps a copy of each column's order, in which a node is one range. A node costs only its own rows. */
export class PartitionedOrders implements NodeOrders {
  readonly #features: Feature[];
  readonly #goesRight: Uint8Array;
  readonly #spare: Int32Array;
  /** Until the root divides, the shared orders serve. */
  #orders: Int32Array[] | undefined;
  #start = 0;
  #end = 0;

  constructor(features: Feature[], rowCount: number) {
    this.#features = features;
    this.#goesRight = new Uint8Array(rowCount);
    this.#spare = new Int32Array(rowCount);
  }

  enter({ start, rows }: Span): void {
    this.#start = start;
    this.#end = start + rows.length;
  }

  sorted(column: number): Int32Array {
    return (this.#orders?.[column] ?? sortedRows(this.#features[column])).subarray(this.#start, this.#end);
  }

  /** Many children are halved again and again, so that one tight loop serves every kind of split. */
  divide(children: Span[]): void {
    if (children.length < 2) return;
    const half = children.length >> 1;
    let end = children[0].start;
    for (const [child, { rows }] of children.entries()) {
      mark(this.#goesRight, rows, Number(child >= half));
      end += rows.length;
    }
    this.#orders ??= this.#features.map((feature) => sortedRows(feature).slice());
    for (const order of this.#orders) partition(order, children[0].start, end, this.#goesRight, this.#spare);
    this.divide(children.slice(0, half));
    this.divide(children.slice(half));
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
