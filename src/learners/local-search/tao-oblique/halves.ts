import { gaussian, type Random } from "../../../core/random.ts";
import type { SparseMatrix } from "../../core/linear/design.ts";

const ROUNDS = 3;

/** -1 for each value below the median, and 1 for the rest. */
export function medianHalves(values: Float64Array): Float64Array {
  const median = values.toSorted()[values.length >> 1];
  return values.map((value) => (value < median ? -1 : 1));
}

/**
 * -1 or 1 for each row, so that each class lies on one side and similar classes lie together.
 * The classes' means are divided along a random direction, which then turns toward the line between the parts.
 */
export function classHalves(
  matrix: SparseMatrix,
  labels: Int32Array,
  classCount: number,
  random: Random,
): Float64Array {
  const width = matrix.starts.length - 1;
  const offsets = classOffsets(matrix, labels, classCount);
  const sides = new Float64Array(classCount);
  let direction = Float64Array.from({ length: width }, () => gaussian(random));
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(width);
    for (const [label, offset] of offsets) {
      sides[label] = offset.reduce((sum, value, column) => sum + value * direction[column], 0) > 0 ? 1 : -1;
      for (let column = 0; column < width; column++) next[column] += sides[label] * offset[column];
    }
    direction = next;
  }
  return Float64Array.from(labels, (label) => sides[label]);
}

/** For each class that occurs, the sum of its rows' differences from the mean row. */
function classOffsets(
  { rowCount, starts, rows, values }: SparseMatrix,
  labels: Int32Array,
  classCount: number,
): Map<number, Float64Array> {
  const width = starts.length - 1;
  const sizes = new Int32Array(classCount);
  for (const label of labels) sizes[label]++;
  const offsets = new Map([...new Set(labels)].map((label) => [label, new Float64Array(width)]));
  const sums = new Float64Array(classCount);
  for (let column = 0; column < width; column++) {
    let total = 0;
    for (let at = starts[column]; at < starts[column + 1]; at++) {
      sums[labels[rows[at]]] += values[at];
      total += values[at];
    }
    for (const [label, offset] of offsets) {
      offset[column] = sums[label] - (sizes[label] * total) / rowCount;
      sums[label] = 0;
    }
  }
  return offsets;
}
