import { allRows, type Target } from "../table/dataset.ts";
import { deviation } from "./metrics.ts";

const DEVIATIONS_APART = 0.25;

/** How far apart two predictions may be and still agree: not at all for classes, a little for numbers. */
export function agreementTolerance(target: Target): number {
  if (target.task === "classification") return 0;
  return Number((DEVIATIONS_APART * deviation(target.values, target.weights)).toPrecision(2));
}

export function rowsThatDiffer(first: Float64Array, second: Float64Array, tolerance: number): Int32Array {
  return allRows(first.length).filter((row) => Math.abs(first[row] - second[row]) > tolerance);
}
