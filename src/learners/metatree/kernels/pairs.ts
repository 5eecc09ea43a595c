import { type float, toInt } from "../../../core/wasm/numbers.ts";
import { tally } from "./tally.ts";

export const COARSE_BINS = 4;

/** For each column of `[column][row]` coarse bins, the most purity that it adds to any one partner. */
export function pairedGains(bins: Uint8Array, labels: Uint16Array, weights: Float64Array): Float64Array {
  const classCount = weights.length;
  const rows = labels.length;
  const columns = toInt(bins.length / rows);
  const cells = new Int32Array(rows);
  const grid = new Int32Array(COARSE_BINS * COARSE_BINS * classCount);
  const alone = new Float64Array(columns);
  const added = new Float64Array(columns);
  for (let a = 0; a < columns; a++) {
    // The column is paired with itself first, which says what it does alone.
    for (let b = a; b >= 0; b--) {
      for (let row = 0; row < rows; row++) {
        cells[row] = (bins[a * rows + row] * COARSE_BINS + bins[b * rows + row]) * classCount + labels[row];
      }
      tally(grid.fill(0), cells, 0, rows);
      const together = gridPurity(grid, weights);
      if (b === a) alone[a] = together;
      added[a] = Math.max(added[a], together - alone[b]);
      added[b] = Math.max(added[b], together - alone[a]);
    }
  }
  return added;
}

function gridPurity(grid: Int32Array, weights: Float64Array): float {
  let purity: float = 0;
  for (let first = 0; first < grid.length; first += weights.length) {
    let weight: float = 0;
    let squares: float = 0;
    for (let label = 0; label < weights.length; label++) {
      const mass = weights[label] * grid[first + label];
      weight += mass;
      squares += mass * mass;
    }
    if (weight > 0) purity += squares / weight;
  }
  return purity;
}
