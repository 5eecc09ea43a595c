import type { ClassTarget } from "../../../table/dataset.ts";
import type { Design } from "../../core/linear/design.ts";
import { fitWeightsAt } from "../../core/weights.ts";

/** A descent holds this many inputs at most. */
const MOST_CELLS = 2_000_000;

/** Some training rows, with each one's inputs side by side. */
export interface Batch {
  rows: Int32Array;
  labels: Int32Array;
  classCount: number;
  weights: Float64Array;
  width: number;
  inputs: Float64Array;
}

/** All of the rows, or an evenly spaced sample of them. */
export function batchOf(design: Design, target: ClassTarget, from: Int32Array, most = Infinity): Batch {
  const { width } = design;
  const rows = design
    .sample(from.length, Math.min(most, Math.floor(MOST_CELLS / width)))
    .map((at) => from[at]);
  const matrix = design.matrixOf(rows);
  const inputs = new Float64Array(rows.length * width);
  for (let input = 0; input < width; input++) {
    for (let at = matrix.starts[input]; at < matrix.starts[input + 1]; at++)
      inputs[matrix.rows[at] * width + input] = matrix.values[at];
  }
  const labels = rows.map((row) => target.labels[row]);
  return {
    rows,
    labels,
    classCount: target.classes.length,
    weights: fitWeightsAt(target, rows),
    width,
    inputs,
  };
}
