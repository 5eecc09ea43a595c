import type { SparseMatrix } from "../../core/linear/design.ts";

/** Weights on a matrix's columns, and an unpenalised bias. */
export interface Coefficients {
  weights: Float64Array;
  bias: number;
}

/** Each row's loss as a parabola in the change to its sum: `slopes[i] x change + curvatures[i] x change² / 2`. */
export interface Parabolas {
  slopes: Float64Array;
  curvatures: Float64Array;
}

const MOST_SWEEPS = 100;

/**
 * Minimises the parabolas plus `l1` x the weights' L1 norm by coordinate descent, in place, until a sweep gains
 * no more than `tolerance` times what all have gained. Returns the change to each row's sum.
 * The bias moves with every weight, which is as good as centring the columns and leaves them sparse.
 */
export function descend(
  matrix: SparseMatrix,
  { slopes, curvatures }: Parabolas,
  model: Coefficients,
  l1: number,
  tolerance: number,
): Float64Array {
  const { rowCount, starts, rows, values } = matrix;
  const { weights } = model;
  const width = weights.length;
  const means = new Float64Array(width);
  const bends = new Float64Array(width);
  /** The slopes as the weights move, but not the bias. */
  const moved = slopes.slice();
  let mass = 0;
  let slope = 0;
  for (let i = 0; i < rowCount; i++) {
    mass += curvatures[i];
    slope += slopes[i];
  }
  for (let column = 0; column < width; column++) {
    let sum = 0;
    let squares = 0;
    for (let at = starts[column], end = starts[column + 1]; at < end; at++) {
      const weighted = curvatures[rows[at]] * values[at];
      sum += weighted;
      squares += weighted * values[at];
    }
    means[column] = sum / mass;
    const bend = squares - (sum * sum) / mass;
    bends[column] = bend > 1e-10 * squares ? bend : 0;
  }

  let shift = -slope / mass;
  let gained = 0;
  // Weights at zero mostly stay there, so they are looked at only first and once the rest have settled.
  for (let sweep = 0, isFull = true; sweep < MOST_SWEEPS; sweep++) {
    let gain = 0;
    for (let column = 0; column < width; column++) {
      const weight = weights[column];
      if (weight === 0 && !isFull) continue;
      const start = starts[column];
      const end = starts[column + 1];
      const bend = bends[column];
      const gradient = dot(matrix, start, end, moved) + shift * mass * means[column];
      const target = bend * weight - gradient;
      const step =
        (bend > 0 && Math.abs(target) > l1 ? (target - Math.sign(target) * l1) / bend : 0) - weight;
      if (step === 0) continue;
      for (let at = start; at < end; at++) {
        const row = rows[at];
        moved[row] += step * values[at] * curvatures[row];
      }
      weights[column] += step;
      shift -= step * means[column];
      gain += bend * step * step;
    }
    gained += gain;
    const hasSettled = gain <= tolerance * gained;
    if (hasSettled && isFull) break;
    isFull = hasSettled;
  }
  model.bias += shift;
  for (let i = 0; i < rowCount; i++) moved[i] = (moved[i] - slopes[i]) / curvatures[i] + shift;
  return moved;
}

/** Two running sums, so that one addition need not wait for the last. */
function dot({ rows, values }: SparseMatrix, start: number, end: number, byRow: Float64Array): number {
  let even = 0;
  let odd = 0;
  let at = start;
  for (; at + 1 < end; at += 2) {
    even += byRow[rows[at]] * values[at];
    odd += byRow[rows[at + 1]] * values[at + 1];
  }
  return even + odd + (at < end ? byRow[rows[at]] * values[at] : 0);
}
