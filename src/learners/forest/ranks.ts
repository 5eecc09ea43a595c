// A forest tries few of the columns at each node, so it sorts just those, and by small whole ranks.
import { type Random, shuffle } from "../../core/random.ts";
import { allRows, type Feature, isCategory } from "../../table/dataset.ts";
import { argsort } from "../../table/orders.ts";

/** The rank of each training row's value, and then of each test row's. */
export class ForestColumn {
  /** In the order that the present tree uses. */
  readonly ranks: Uint16Array;
  /** From 1 by ascending value, with 0 for a missing one. */
  readonly #ascending: Uint16Array;
  readonly #highest: number = 0;
  readonly #isCategory: boolean;

  constructor(train: Feature, test?: Feature) {
    const values = new Float64Array(train.values.length + (test?.values.length ?? 0));
    values.set(train.values);
    values.set(test?.values ?? [], train.values.length);
    this.#ascending = new Uint16Array(values.length);
    let last = Number.NaN;
    for (const row of argsort(values)) {
      if (Number.isNaN(values[row])) break;
      this.#ascending[row] = values[row] === last ? this.#highest : ++this.#highest;
      last = values[row];
    }
    this.ranks = this.#ascending.slice();
    this.#isCategory = isCategory(train) && !train.schema.ordered;
  }

  /** What has no order gets a new one for each tree: a category's levels, and the end at which missing values lie. */
  reorder(random: Random): void {
    if (!this.#isCategory && !this.#ascending.includes(0)) return;
    const places = allRows(this.#highest + 1);
    if (this.#isCategory) shuffle(places, random);
    else if (random() < 0.5) places[0] = places.length;
    for (let row = 0; row < this.ranks.length; row++) this.ranks[row] = places[this.#ascending[row]];
  }
}

/** Up to this many rows, an insertion sort is faster than counting. */
const FEW_ROWS = 24;

/** Sorts rows by rank. Each is given as a key, with its rank in the high 16 bits and its number in the low. */
export class RankSorter {
  #keys: Int32Array;
  #spare: Int32Array;
  readonly #starts = new Int32Array(257);

  constructor(rows: number) {
    this.#keys = new Int32Array(rows);
    this.#spare = new Int32Array(rows);
  }

  /** The keys are at the front, until the next call. There are none if the rows all have one rank. */
  sort(ranks: Uint16Array, rows: Int32Array, start: number, end: number): Int32Array | undefined {
    const keys = this.#keys;
    const size = end - start;
    const first = ranks[rows[start]];
    let varying = 0;
    for (let i = 0; i < size; i++) {
      const row = rows[start + i];
      keys[i] = (ranks[row] << 16) | row;
      varying |= ranks[row] ^ first;
    }
    if (varying === 0) return undefined;
    if (size <= FEW_ROWS) return insertionSort(keys, size);
    // A radix sort of the bits that vary, in one pass or two.
    const bits = 32 - Math.clz32(varying);
    const step = bits > 8 ? (bits + 1) >> 1 : bits;
    for (let done = 0; done < bits; done += step) this.#sortByDigit(size, 16 + done, (1 << step) - 1);
    return this.#keys;
  }

  #sortByDigit(size: number, shift: number, mask: number): void {
    const keys = this.#keys;
    const sorted = this.#spare;
    const starts = this.#starts;
    for (let digit = 0; digit <= mask; digit++) starts[digit] = 0;
    for (let i = 0; i < size; i++) starts[((keys[i] >> shift) & mask) + 1]++;
    for (let digit = 0; digit < mask; digit++) starts[digit + 1] += starts[digit];
    for (let i = 0; i < size; i++) sorted[starts[(keys[i] >> shift) & mask]++] = keys[i];
    this.#keys = sorted;
    this.#spare = keys;
  }
}

function insertionSort(keys: Int32Array, size: number): Int32Array {
  for (let i = 1; i < size; i++) {
    const key = keys[i];
    let place = i;
    for (; place > 0 && keys[place - 1] >> 16 > key >> 16; place--) keys[place] = keys[place - 1];
    keys[place] = key;
  }
  return keys;
}
