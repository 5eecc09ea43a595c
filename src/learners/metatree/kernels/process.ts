// A Gaussian process on binned rows. Two rows' covariance is the product, over the columns, of a factor for their
// two bins. The table of factors is `[slot][bin]`, and targets are `[class][row]`.
import { add4, all4, mul4, read4, sum4, write4 } from "../../../core/wasm/lanes.ts";
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";

/** Vectors are padded with zeros to a multiple of this, and worked on so many floats at a time. */
const BLOCK = 16;

/** The posterior mean at other rows, as `[row][class]`. */
export function posteriorMeans(
  slots: Uint16Array,
  targets: Float32Array,
  factors: Float32Array,
  noises: Float32Array,
  others: Uint16Array,
): Float32Array {
  const covariance = new Covariance(slots, factors);
  const rows = noises.length;
  const stride = covariance.stride;
  const classCount = toInt(targets.length / rows);
  const duals = new Float32Array(classCount * stride);
  const cholesky = new Cholesky(covariance, slots, noises);
  for (let k = 0; k < classCount; k++) {
    for (let row = 0; row < rows; row++) duals[k * stride + row] = targets[k * rows + row];
    cholesky.solve(duals, k * stride);
  }
  const means = new Float32Array(toInt(others.length / covariance.columns) * classCount);
  const near = new Float32Array(stride);
  for (let row = 0, cell = 0; cell < means.length; row++) {
    covariance.write(others, row, rows, near);
    for (let k = 0; k < classCount; k++) means[cell++] = dot(near, 0, duals, k * stride, rows);
  }
  return means;
}

/** The covariance of any row with each training row. */
class Covariance {
  readonly columns: int;
  readonly stride: int;
  /** `[slot][row]`, so that a row's factors against all others lie together. */
  private readonly factors: Float32Array;

  constructor(slots: Uint16Array, table: Float32Array) {
    const columns = toInt(table.length / (BINS * BINS));
    const rows = toInt(slots.length / columns);
    const stride = (rows + BLOCK - 1) & -BLOCK;
    const factors = new Float32Array(columns * BINS * stride);
    for (let slot = 0; slot < columns * BINS; slot++) {
      const column = toInt(slot / BINS);
      const first = (slot - column) * BINS;
      for (let row = 0; row < rows; row++)
        factors[slot * stride + row] = table[first + slots[row * columns + column]];
    }
    this.columns = columns;
    this.stride = stride;
    this.factors = factors;
  }

  /** Writes the covariances of one of `slots`' rows with at least the first `count` training rows. */
  write(slots: Uint16Array, row: int, count: int, out: Float32Array): void {
    const factors = this.factors;
    const columns = this.columns;
    const stride = this.stride;
    for (let i = 0; i < count; i += BLOCK) {
      let a = all4(1);
      let b = a;
      let c = a;
      let d = a;
      for (let cell = row * columns, end = cell + columns; cell < end; cell++) {
        const at = slots[cell] * stride + i;
        a = mul4(a, read4(factors, at));
        b = mul4(b, read4(factors, at + 4));
        c = mul4(c, read4(factors, at + 8));
        d = mul4(d, read4(factors, at + 12));
      }
      write4(out, i, a);
      write4(out, i + 4, b);
      write4(out, i + 8, c);
      write4(out, i + 12, d);
    }
  }
}

/** The factor of the training rows' covariances, with each one's noise on the diagonal. */
class Cholesky {
  private readonly stride: int;
  /** The diagonal is kept apart, so that a dot product may run past it. */
  private readonly lower: Float32Array;
  private readonly diagonal: Float32Array;

  constructor(covariance: Covariance, slots: Uint16Array, noises: Float32Array) {
    const stride = covariance.stride;
    const lower = new Float32Array(noises.length * stride);
    this.stride = stride;
    this.lower = lower;
    this.diagonal = new Float32Array(noises.length);
    const near = new Float32Array(stride);
    for (let i = 0; i < noises.length; i++) {
      covariance.write(slots, i, i, near);
      for (let j = 0; j < i; j++) lower[i * stride + j] = near[j];
      this.substitute(lower, i * stride, i);
      const explained = dot(lower, i * stride, lower, i * stride, i);
      this.diagonal[i] = Math.sqrt(noises[i] + Math.max(1 - explained, 0));
    }
  }

  /** Divides the vector at `at` by the covariances, in place. */
  solve(vectors: Float32Array, at: int): void {
    const lower = this.lower;
    this.substitute(vectors, at, this.diagonal.length);
    for (let i = this.diagonal.length - 1; i >= 0; i--) {
      vectors[at + i] /= this.diagonal[i];
      const dual = all4(-vectors[at + i]);
      for (let j = 0; j < i; j += 4) {
        write4(vectors, at + j, add4(read4(vectors, at + j), mul4(dual, read4(lower, i * this.stride + j))));
      }
    }
  }

  private substitute(vectors: Float32Array, at: int, count: int): void {
    for (let i = 0; i < count; i++) {
      vectors[at + i] =
        (vectors[at + i] - dot(this.lower, i * this.stride, vectors, at, i)) / this.diagonal[i];
    }
  }
}

/** Runs on to the end of the last block, where one of the vectors must be zero. */
// @inline
function dot(a: Float32Array, aFrom: int, b: Float32Array, bFrom: int, length: int): float {
  let even = all4(0);
  let odd = even;
  for (let p = aFrom, q = bFrom, end = p + length; p < end; p += BLOCK, q += BLOCK) {
    even = add4(even, add4(mul4(read4(a, p), read4(b, q)), mul4(read4(a, p + 4), read4(b, q + 4))));
    odd = add4(odd, add4(mul4(read4(a, p + 8), read4(b, q + 8)), mul4(read4(a, p + 12), read4(b, q + 12))));
  }
  return sum4(add4(even, odd));
}
