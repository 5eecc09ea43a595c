import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { weightAt } from "./rows.ts";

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
  const sizes = new Float64Array(COARSE_BINS * COARSE_BINS);
  const masses = new Float64Array(sizes.length * classCount);
  const alone = new Float64Array(columns);
  const added = new Float64Array(columns);
  for (let a = 0; a < columns; a++) {
    // The column is paired with itself first, which says what it does alone.
    for (let b = a; b >= 0; b--) {
      sizes.fill(0);
      masses.fill(0);
      for (let row = 0; row < rows; row++) {
        const square = bins[a * rows + row] * COARSE_BINS + bins[b * rows + row];
        sizes[square] += weightAt(weights, row);
        masses[square * classCount + labels[row]] += amounts[row];
      }
      const together = gridPurity(sizes, masses);
      if (b === a) alone[a] = together;
      added[a] = Math.max(added[a], together - alone[b]);
      added[b] = Math.max(added[b], together - alone[a]);
    }
  }
  return added;
}

function gridPurity(sizes: Float64Array, masses: Float64Array): float {
  const classCount = toInt(masses.length / sizes.length);
  let purity: float = 0;
  for (let square = 0; square < sizes.length; square++) {
    let squares: float = 0;
    for (let i = square * classCount; i < (square + 1) * classCount; i++) squares += masses[i] * masses[i];
    if (sizes[square] > 0) purity += squares / sizes[square];
  }
  return purity;
}
