// A Gaussian process on binned rows. Two rows' covariance is the product, over the columns, of a factor for their
// two bins. Tables of such figures are `[slot][bin]`, and targets are `[class][row]`.
import { dot, type float, type int, multiply, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";

/** The covariance of any row with each training row. */
class Covariance {
  readonly rows: int;
  readonly columns: int;
  private readonly slots: Uint8Array;
  private readonly factors: Float64Array;

  constructor(slots: Uint8Array, factors: Float64Array) {
    const columns = toInt(factors.length / (BINS * BINS));
    this.columns = columns;
    this.rows = toInt(slots.length / columns);
    this.slots = slots;
    this.factors = byRow(factors, slots, columns);
  }

  /** Writes the covariances of one of `slots`' rows with the first `count` training rows. */
  write(slots: Uint8Array, row: int, count: int, out: Float64Array, at: int): void {
    for (let i = 0; i < count; i++) out[at + i] = 1;
    for (let cell = row * this.columns; cell < (row + 1) * this.columns; cell++) {
      multiply(out, at, this.factors, slots[cell] * this.rows, count);
    }
  }

  /** The Cholesky factor of the training rows' covariances, with each one's noise on the diagonal. */
  factor(noises: Float64Array): Float64Array {
    const rows = this.rows;
    const lower = new Float64Array(rows * rows);
    for (let i = 0; i < rows; i++) {
      const row = i * rows;
      this.write(this.slots, i, i, lower, row);
      substitute(lower, rows, lower, row, 0, i);
      lower[row + i] = Math.sqrt(1 + noises[i] - dot(lower, row, lower, row, i));
    }
    return lower;
  }
}

/** The posterior mean at other rows, as `[row][class]`. */
export function posteriorMeans(
  slots: Uint8Array,
  targets: Float64Array,
  factors: Float64Array,
  noises: Float64Array,
  others: Uint8Array,
): Float64Array {
  const covariance = new Covariance(slots, factors);
  const rows = covariance.rows;
  const duals = solve(covariance.factor(noises), rows, targets);
  const classCount = toInt(targets.length / rows);
  const means = new Float64Array(toInt(others.length / covariance.columns) * classCount);
  const near = new Float64Array(rows);
  for (let row = 0, cell = 0; cell < means.length; row++) {
    covariance.write(others, row, rows, near, 0);
    for (let k = 0; k < classCount; k++) means[cell++] = dot(near, 0, duals, k * rows, rows);
  }
  return means;
}

/**
 * The slope of the log marginal likelihood in the log of each column's distances, and in the log of the noises;
 * and then each row's leave-one-out squared error. The factors must be `exp(-distances)`.
 */
export function likelihoodSlopes(
  slots: Uint8Array,
  targets: Float64Array,
  factors: Float64Array,
  noises: Float64Array,
  distances: Float64Array,
): Float64Array {
  const covariance = new Covariance(slots, factors);
  const rows = covariance.rows;
  const columns = covariance.columns;
  const lower = covariance.factor(noises);
  const duals = solve(lower, rows, targets);
  const classCount = toInt(targets.length / rows);
  // Each row's classes add up to 1, which leaves one fewer free.
  const freedom: float = Math.max(classCount - 1, 1);
  const variance = dot(duals, 0, targets, 0, targets.length) / (freedom * rows);
  const apart = byRow(distances, slots, columns);

  const upper = new Float64Array(rows * rows);
  const pulls = new Float64Array(rows);
  const near = new Float64Array(rows);
  const slopes = new Float64Array(columns + 1 + rows);
  for (let i = 0; i < rows; i++) {
    // The inverse of the covariances is `upper` times its transpose.
    upper[i * rows + i] = 1;
    substitute(lower, rows, upper, i * rows, i, rows);
    let inverse: float = 0;
    let fit: float = 0;
    for (let j = 0; j <= i; j++) {
      inverse = dot(upper, i * rows + i, upper, j * rows + i, rows - i);
      fit = 0;
      for (let first = 0; first < duals.length; first += rows) fit += duals[first + i] * duals[first + j];
      pulls[j] = fit / variance - freedom * inverse;
    }
    slopes[columns] += 0.5 * noises[i] * pulls[i];
    slopes[columns + 1 + i] = fit / (inverse * inverse);
    covariance.write(slots, i, i, near, 0);
    multiply(pulls, 0, near, 0, i);
    for (let column = 0; column < columns; column++) {
      slopes[column] -= dot(pulls, 0, apart, slots[i * columns + column] * rows, i);
    }
  }
  return slopes;
}

/** Spreads a `[slot][bin]` table to `[slot][row]`, so that a row's figures against all others lie together. */
function byRow(table: Float64Array, slots: Uint8Array, columns: int): Float64Array {
  const rows = toInt(slots.length / columns);
  const spread = new Float64Array(columns * BINS * rows);
  for (let slot = 0; slot < columns * BINS; slot++) {
    const column = toInt(slot / BINS);
    const first = (slot - column) * BINS;
    for (let row = 0; row < rows; row++)
      spread[slot * rows + row] = table[first + slots[row * columns + column]];
  }
  return spread;
}

/** Forward substitution, in place, on a range of the vector at `at`, whose earlier entries count as zero. */
function substitute(
  lower: Float64Array,
  rows: int,
  vectors: Float64Array,
  at: int,
  from: int,
  to: int,
): void {
  for (let i = from; i < to; i++) {
    const known = dot(lower, i * rows + from, vectors, at + from, i - from);
    vectors[at + i] = (vectors[at + i] - known) / lower[i * rows + i];
  }
}

/** Divides each class's targets by the matrix that has this Cholesky factor. */
function solve(lower: Float64Array, rows: int, targets: Float64Array): Float64Array {
  const duals = targets.slice();
  for (let at = 0; at < duals.length; at += rows) {
    substitute(lower, rows, duals, at, 0, rows);
    for (let i = rows - 1; i >= 0; i--) {
      const dual = duals[at + i] / lower[i * rows + i];
      duals[at + i] = dual;
      for (let j = 0; j < i; j++) duals[at + j] -= dual * lower[i * rows + j];
    }
  }
  return duals;
}
