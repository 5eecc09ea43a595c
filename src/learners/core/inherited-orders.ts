import { type Feature, gather, sortedRows } from "../../table/dataset.ts";
import { argsort } from "../../table/orders.ts";
import { RowSet } from "./row-set.ts";

/** Below this share of its parent's rows, a node sorts its own sooner than it picks them out. */
const SMALLEST_PICKED_SHARE = 1 / 32;
const NO_ROWS = new Int32Array(0);

/** A node's rows in each column's order, handed down to its children. */
export interface Inheritance {
  lists: Int32Array[];
  /** No sibling is left to read the lists, so the child may write its own over them. */
  isSpent: boolean;
}

/**
 * Gives each node its rows in each column's order. Siblings overlap where values are missing, so unlike
 * CART's they cannot be ranges of one list, and each is picked out of its parent's.
 */
export class InheritedOrders {
  readonly #features: Feature[];
  readonly #inNode: RowSet;
  readonly #scratch: Int32Array;

  constructor(features: Feature[], rowCount: number) {
    this.#features = features;
    this.#inNode = new RowSet(rowCount);
    this.#scratch = new Int32Array(rowCount);
  }

  /**
   * One list for each column, which is empty where the parent's values were all alike. Unless they are to be kept,
   * each is valid only until the next.
   */
  *of(rows: Int32Array, parent: Inheritance | undefined, keep: boolean): Generator<Int32Array> {
    if (!parent) {
      for (const feature of this.#features) yield sortedRows(feature);
      return;
    }
    const size = rows.length;
    const own = keep && !parent.isSpent ? new Int32Array(size * parent.lists.length) : undefined;
    this.#inNode.add(rows);
    for (const [column, inherited] of parent.lists.entries()) {
      const { values } = this.#features[column];
      if (inherited.length === 0 || values[inherited[0]] === values[inherited[inherited.length - 1]]) {
        yield NO_ROWS;
        continue;
      }
      const list =
        own?.subarray(column * size, (column + 1) * size) ??
        (keep ? inherited : this.#scratch).subarray(0, size);
      if (size >= SMALLEST_PICKED_SHARE * inherited.length) {
        this.#inNode.pick(inherited, list);
      } else {
        const places = argsort(gather(values, rows));
        for (let i = 0; i < size; i++) list[i] = rows[places[i]];
      }
      yield list;
    }
    this.#inNode.clear(rows);
  }
}
