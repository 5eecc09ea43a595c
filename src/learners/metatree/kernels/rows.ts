// How the kernels are told of a node's rows: by their weights, and by their bins in each column.
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";

/** Bins to a column, a multiple of four. A slot is `column * BINS + bin`, and also names the cut above that bin. */
export const BINS = 24;

/** The list is empty where every row weighs 1, so that it need not be copied or put in order. */
// @inline
export function weightAt(weights: Float64Array, row: int): float {
  return weights.length > 0 ? weights[row] : 1;
}

/** The `[row][column]` slots of `[column][row]` keys. Each column has `BINS` ascending thresholds, the last infinite. */
export function slotsOf(keys: Float64Array, thresholds: Float64Array, missingBins: Int32Array): Uint16Array {
  const columns = missingBins.length;
  const rows = toInt(keys.length / Math.max(columns, 1));
  const slots = new Uint16Array(keys.length);
  for (let column = 0; column < columns; column++) {
    const first = column * BINS;
    for (let row = 0; row < rows; row++) {
      const key = keys[column * rows + row];
      slots[row * columns + column] =
        first + (Number.isNaN(key) ? missingBins[column] : binOf(key, thresholds, first, BINS));
    }
  }
  return slots;
}

/** Which of `count` bins has a key, given the thresholds between them, which start at `first`. */
// @inline
export function binOf(key: float, thresholds: Float64Array, first: int, count: int): int {
  // The search has no branch that depends on the key, since half of them would be mispredicted.
  let bin = 0;
  for (let size = count; size > 1; size -= size >> 1) {
    bin += (size >> 1) * Number(thresholds[first + bin + (size >> 1) - 1] < key);
  }
  return bin;
}

/** Weight times one minus the Gini impurity, of the weight at `first` and the class masses that follow it. */
// @inline
export function purityAt(sums: Float64Array, first: int, classCount: int): float {
  let squares: float = 0;
  for (let k = 1; k <= classCount; k++) squares += sums[first + k] * sums[first + k];
  return sums[first] > 0 ? squares / sums[first] : 0;
}
