// A kernel is TypeScript that AssemblyScript can compile too, and there a number is one of two kinds.
// A literal with no point is an `int`, which wraps at 32 bits and drops the remainder when divided by another.

export type int = number;
export type float = number;

/** Drops the fraction. */
export function toInt(value: number): int {
  return value | 0;
}

export function toFloat(value: int): float {
  return value;
}

const double = new Float64Array(1);
const single = new Float32Array(double.buffer);
const words = new Int32Array(double.buffer);

/** The bits of the nearest single-precision float. */
export function singleBits(value: float): int {
  single[0] = value;
  return words[0];
}

export function upperBits(value: float): int {
  double[0] = value;
  return words[1];
}

export function lowerBits(value: float): int {
  double[0] = value;
  return words[0];
}
