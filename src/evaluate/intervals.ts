import studentQuantile from "@stdlib/stats-base-dists-t-quantile";
import { deviation, mean, weightedMean } from "./metrics.ts";

/** Every interval here is at 95%. */
export interface Interval {
  low: number;
  high: number;
}

export const NORMAL_QUANTILE = 1.959963984540054;

/** Wilson's interval for a share of independent rows. Unlike the textbook one, it has width at 0 and at 1. */
export function shareInterval(share: number, rows: number): Interval {
  const pull = NORMAL_QUANTILE ** 2 / rows;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/**
 * The standard error of a mean over folds. Folds share training rows, so their plain variance flatters;
 * Nadeau and Bengio, "Inference for the Generalization Error" (2003), add the ratio of test to training rows.
 */
export function correctedError(values: number[], testToTrain: number): number {
  const count = values.length;
  return deviation(values) * Math.sqrt(count / (count - 1)) * Math.sqrt(1 / count + testToTrain);
}

/** For the mean of two or more folds' scores. */
export function correctedInterval(values: number[], testToTrain: number): Interval {
  const [centre, reach] = [mean(values), studentReach(correctedError(values, testToTrain), values.length)];
  return { low: centre - reach, high: centre + reach };
}

/** Half the width of the interval for a mean of `count` values, which with weights is their effective number. */
export function studentReach(error: number, count: number): number {
  return studentQuantile(0.975, count - 1) * error;
}

/**
 * Values whose plain mean and standard error are those of the weighted mean of `values`, so that every test can
 * treat folds of unequal weight alike. This is the usual linearisation of a ratio.
 */
export function linearised(values: number[], weights?: number[]): number[] {
  if (!weights) return values;
  const [centre, usual] = [weightedMean(values, weights), mean(weights.slice(0, values.length))];
  return values.map((value, fold) => centre + (weights[fold] / usual) * (value - centre));
}
