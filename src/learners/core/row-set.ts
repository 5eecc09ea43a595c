/** Some of a table's rows, at a bit each. Sweeps ask in random order, and a million bits still fit in a core's cache. */
export class RowSet {
  readonly #words: Int32Array;

  constructor(rowCount: number) {
    this.#words = new Int32Array((rowCount + 31) >>> 5);
  }

  /** The rows whose flag is 1 and not 0. */
  static where(flags: Int32Array): RowSet {
    const set = new RowSet(flags.length);
    for (let row = 0; row < flags.length; row++) set.#words[row >>> 5] |= flags[row] << row;
    return set;
  }

  add(rows: Int32Array): this {
    const words = this.#words;
    for (let i = 0; i < rows.length; i++) words[rows[i] >>> 5] |= 1 << rows[i];
    return this;
  }

  /** Empties the set, at the cost of its own rows and not of the table's. They must all be given. */
  clear(rows: Int32Array): void {
    const words = this.#words;
    for (let i = 0; i < rows.length; i++) words[rows[i] >>> 5] = 0;
  }

  /** How many of a range of `order` are in the set. */
  count(order: Int32Array, start: number, end: number): number {
    const words = this.#words;
    let count = 0;
    for (let i = start; i < end; i++) count += bitOf(words, order[i]);
    return count;
  }

  /** Fills `picked` with the rows of `order` that are in the set, of which there must be just enough. */
  pick(order: Int32Array, picked: Int32Array): Int32Array {
    const words = this.#words;
    let i = 0;
    let next = 0;
    // Four at a time, since many processors will not start a read until they know where earlier writes go.
    for (; next + 3 < picked.length; i += 4) {
      const a = order[i];
      const b = order[i + 1];
      const c = order[i + 2];
      const d = order[i + 3];
      const afterA = next + bitOf(words, a);
      const afterB = afterA + bitOf(words, b);
      const afterC = afterB + bitOf(words, c);
      const afterD = afterC + bitOf(words, d);
      picked[next] = a;
      picked[afterA] = b;
      picked[afterB] = c;
      picked[afterC] = d;
      next = afterD;
    }
    for (; next < picked.length; i++) {
      const row = order[i];
      picked[next] = row;
      next += bitOf(words, row);
    }
    return picked;
  }
}

/** A shift uses only the last five bits of its count. */
function bitOf(words: Int32Array, row: number): number {
  return (words[row >>> 5] >>> row) & 1;
}
