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
