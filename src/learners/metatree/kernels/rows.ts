// How the kernels are told of a node's rows: by their weights, their bins, and their places on an axis.
import type { float, int } from "../../../core/wasm/numbers.ts";

/** Bins to a column, one of them for missing values. The steps after the first cut only between bins. */
export const BINS = 24;

/** The list is empty where every row weighs 1, so that it need not be copied or put in order. */
export function weightAt(weights: Float64Array, row: int): float {
  return weights.length > 0 ? weights[row] : 1;
}

/** The place of a row with a missing value, or with a level that the node never saw. */
export const OFF_AXIS = -1;

/** For each of some keys, the position of the last cut that has it on its right, or 0. Thresholds must ascend. */
export function placesAlong(thresholds: Float64Array, positions: Int32Array, keys: Float64Array): Int32Array {
  const places = new Int32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    // The search has no branch that depends on the key, since half of them would be mispredicted.
    let cut = 0;
    for (let size = thresholds.length; size > 1; size -= size >> 1) {
      cut += (size >> 1) * Number(thresholds[cut + (size >> 1)] < key);
    }
    places[i] = Number.isNaN(key) ? OFF_AXIS : positions[cut] * Number(thresholds[cut] < key);
  }
  return places;
}
