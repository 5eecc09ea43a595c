import { type int, lowerBits, singleBits, upperBits } from "../../core/wasm/numbers.ts";

const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const DIGIT_MASK = DIGITS - 1;
const PASSES = 3;
const TOP_SHIFT = (PASSES - 1) * DIGIT_BITS;
const SHORT_RUN = 128;
/** More entries than this, with their spares, do not fit in a core's own cache. */
const LONG_RUN = 1 << 17;
const SIGN_BIT = 1 << 31;
const NAN_KEY = -1;

/** Each entry is a key and then its index, side by side, so that moving it touches one cache line. */
class Workspace {
  readonly entries: Int32Array;
  readonly spare: Int32Array;
  /** For each pass, how many keys have each digit. */
  readonly counts: Int32Array;
  /** The same for the pass in hand. */
  readonly sizes: Int32Array;

  constructor(count: int) {
    const isShort = count <= SHORT_RUN;
    this.entries = new Int32Array(2 * count);
    this.spare = new Int32Array(isShort ? 0 : 2 * count);
    this.counts = new Int32Array(isShort ? 0 : PASSES * DIGITS);
    this.sizes = new Int32Array(isShort ? 0 : DIGITS);
  }
}

/**
 * Indices by ascending value, ties by index, NaN last.
 * A radix sort on the values rounded to single precision. Only those that round alike need a closer look.
 */
export function argsort(values: Float64Array): Int32Array {
  const count = values.length;
  const workspace = new Workspace(count);
  const isExact = writeRoundedKeys(values, workspace.entries);
  sortEntries(workspace, 0, count);
  if (!isExact) sortTies(workspace, values, 0, count, true);
  return indicesOf(workspace.entries, count);
}

/** Returns whether the rounding lost nothing, as with small whole numbers. */
function writeRoundedKeys(values: Float64Array, entries: Int32Array): boolean {
  let isExact = true;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const rounded = Math.fround(value);
    entries[2 * i] = toKey(singleBits(rounded + 0)); // Adding zero turns -0 into 0.
    entries[2 * i + 1] = i;
    if (Number.isNaN(value)) entries[2 * i] = NAN_KEY;
    else if (rounded !== value) isExact = false;
  }
  return isExact;
}

/** Flipping the sign bit of a float, or every bit of a negative one, makes unsigned order match numeric order. */
function toKey(bits: int): int {
  return bits ^ ((bits >> 31) | SIGN_BIT);
}

/** Sorts each run of equal keys by one word of the doubles: the upper, and then in its own runs the lower. */
function sortTies(workspace: Workspace, values: Float64Array, from: int, to: int, byUpper: boolean): void {
  const entries = workspace.entries;
  for (let start = from, end = from + 1; start < to; start = end++) {
    const key = entries[2 * start];
    while (end < to && entries[2 * end] === key) end++;
    if (end - start === 1 || key === NAN_KEY) continue;
    let varying = 0;
    for (let i = start; i < end; i++) {
      const value = values[entries[2 * i + 1]] + 0;
      const upper = upperBits(value);
      entries[2 * i] = byUpper ? toKey(upper) : lowerBits(value) ^ (upper >> 31);
      varying |= entries[2 * i] ^ entries[2 * start];
    }
    if (varying !== 0) sortEntries(workspace, start, end);
    if (byUpper) sortTies(workspace, values, start, end, false);
  }
}

function indicesOf(entries: Int32Array, count: int): Int32Array {
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) indices[i] = entries[2 * i + 1];
  return indices;
}

/**
 * Stably sorts a range of the entries by key, read as unsigned. A long one is first divided by its top digit,
 * so that the other passes work on ranges that stay in the cache.
 */
function sortEntries(workspace: Workspace, start: int, end: int): void {
  if (end - start <= LONG_RUN) {
    sortFromLastDigit(workspace, start, end);
    return;
  }
  const entries = workspace.entries;
  const spare = workspace.spare;
  const ends = new Int32Array(DIGITS);
  for (let i = start; i < end; i++) ends[entries[2 * i] >>> TOP_SHIFT]++;
  distribute(entries, spare, 2 * start, 2 * end, TOP_SHIFT, ends);
  for (let digit = 0, first = start; digit < DIGITS; first = ends[digit++]) {
    copy(spare, entries, 2 * first, 2 * ends[digit]);
    sortFromLastDigit(workspace, first, ends[digit]);
  }
}

function sortFromLastDigit(workspace: Workspace, start: int, end: int): void {
  const entries = workspace.entries;
  const counts = workspace.counts;
  const sizes = workspace.sizes;
  if (end - start <= SHORT_RUN) {
    insertionSort(entries, 2 * start, 2 * end);
    return;
  }
  countDigits(entries, 2 * start, 2 * end, counts);
  let from = entries;
  for (let pass = 0; pass < PASSES; pass++) {
    const shift = pass * DIGIT_BITS;
    for (let digit = 0; digit < DIGITS; digit++) sizes[digit] = counts[pass * DIGITS + digit];
    if (sizes[(from[2 * start] >>> shift) & DIGIT_MASK] === end - start) continue;
    const to = from === entries ? workspace.spare : entries;
    distribute(from, to, 2 * start, 2 * end, shift, sizes);
    from = to;
  }
  if (from !== entries) copy(from, entries, 2 * start, 2 * end);
}

function copy(from: Int32Array, to: Int32Array, start: int, end: int): void {
  for (let i = start; i < end; i++) to[i] = from[i];
}

function countDigits(entries: Int32Array, start: int, end: int, counts: Int32Array): void {
  counts.fill(0);
  for (let i = start; i < end; i += 2) {
    const key = entries[i];
    counts[key & DIGIT_MASK]++;
    counts[DIGITS + ((key >>> DIGIT_BITS) & DIGIT_MASK)]++;
    counts[2 * DIGITS + (key >>> TOP_SHIFT)]++;
  }
}

/** One counting-sort pass. It turns `places` from each digit's size into where that digit's entries end. */
function distribute(
  from: Int32Array,
  to: Int32Array,
  start: int,
  end: int,
  shift: int,
  places: Int32Array,
): void {
  for (let digit = 0, next = start >> 1; digit < DIGITS; digit++) {
    const size = places[digit];
    places[digit] = next;
    next += size;
  }
  // Two at a time, since many processors will not start a read until they know where earlier writes go.
  let i = start;
  for (; i + 2 < end; i += 4) {
    const firstKey = from[i];
    const firstIndex = from[i + 1];
    const secondKey = from[i + 2];
    const secondIndex = from[i + 3];
    const first = places[(firstKey >>> shift) & DIGIT_MASK]++;
    const second = places[(secondKey >>> shift) & DIGIT_MASK]++;
    to[2 * first] = firstKey;
    to[2 * first + 1] = firstIndex;
    to[2 * second] = secondKey;
    to[2 * second + 1] = secondIndex;
  }
  if (i === end) return;
  const last = places[(from[i] >>> shift) & DIGIT_MASK]++;
  to[2 * last] = from[i];
  to[2 * last + 1] = from[i + 1];
}

function insertionSort(entries: Int32Array, start: int, end: int): void {
  for (let i = start + 2; i < end; i += 2) {
    const key = entries[i];
    const index = entries[i + 1];
    let place = i;
    for (; place > start && (entries[place - 2] ^ SIGN_BIT) > (key ^ SIGN_BIT); place -= 2) {
      entries[place] = entries[place - 2];
      entries[place + 1] = entries[place - 1];
    }
    entries[place] = key;
    entries[place + 1] = index;
  }
}
