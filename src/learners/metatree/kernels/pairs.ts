import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { purityAt, weightAt } from "./rows.ts";

export const COARSE_BINS = 4;

/** For each column of `[column][row]` coarse bins, the most purity that it adds to any one partner. */
export function pairedGains(
  bins: Uint8Array,
  labels: Uint16Array,
  amounts: Float64Array,
  weights: Float64Array,
  classCount: int,
): Float64Array {
  const rows = labels.length;
  const columns = toInt(bins.length / rows);
  const width = 1 + classCount;
  const grid = new Float64Array(COARSE_BINS * COARSE_BINS * width);
  const alone = new Float64Array(columns);
  const added = new Float64Array(columns);
  for (let a = 0; a < columns; a++) {
    // The column is paired with itself first, which says what it does alone.
    for (let b = a; b >= 0; b--) {
      grid.fill(0);
      for (let row = 0; row < rows; row++) {
        const cell = (bins[a * rows + row] * COARSE_BINS + bins[b * rows + row]) * width;
        grid[cell] += weightAt(weights, row);
        grid[cell + 1 + labels[row]] += amounts[row];
      }
      let together: float = 0;
      for (let cell = 0; cell < grid.length; cell += width) together += purityAt(grid, cell, classCount);
      if (b === a) alone[a] = together;
      added[a] = Math.max(added[a], together - alone[b]);
      added[b] = Math.max(added[b], together - alone[a]);
    }
  }
  return added;
}
