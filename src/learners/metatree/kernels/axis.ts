import type { int } from "../../../core/wasm/numbers.ts";

/** The place of a row with a missing value, or with a level that the node never saw. */
export const OFF_AXIS = -1;

/** The class of each of `rows`. */
export function labelsAlong(rows: Int32Array, labels: Uint16Array): Int32Array {
  const along = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) along[i] = labels[rows[i]];
  return along;
}

/** For each of some other keys, how many of the midpoints along the axis lie below it. */
export function placesAlong(
  rows: Int32Array,
  keys: Float64Array,
  known: int,
  others: Float64Array,
): Int32Array {
  const places = new Int32Array(others.length).fill(OFF_AXIS);
  for (let i = 0; i < others.length; i++) {
    if (Number.isNaN(others[i])) continue;
    let low = 0;
    for (let high = known - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (others[i] <= keys[rows[middle]] / 2 + keys[rows[middle + 1]] / 2) high = middle;
      else low = middle + 1;
    }
    places[i] = low;
  }
  return places;
}
