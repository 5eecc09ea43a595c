import studentQuantile from "@stdlib/stats-base-dists-t-quantile";
import { sum } from "../core/sum.ts";
import { effectiveRows, totalWeight } from "../table/weights.ts";
import { deviation, mean, weightedMean } from "./metrics.ts";

/** Every interval here is at 95%. */
export interface Interval {
  low: number;
  high: number;
}

const NORMAL_QUANTILE = 1.959963984540054;

/** Wilson's interval for a share of independent rows. Unlike the textbook one, it has width at 0 and at 1. */
export function shareInterval(share: number, rows: number): Interval {
  const pull = NORMAL_QUANTILE ** 2 / rows;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/** How rows were sampled. Each array has a value for every row. A row whose group is missing is a group of its own. */
export interface SurveyDesign {
  weights?: Float64Array;
  groups?: Float64Array;
}

/**
 * The weighted share of `rows` that are hits, with Wilson's interval for as many independent rows as would give that
 * share the same variance. See Korn and Graubard, "Confidence Intervals for Proportions with Small Expected Number of
 * Positive Counts Estimated from Survey Data" (1998). Plain rows get Wilson's own interval.
 */
export function surveyShare(
  rows: Int32Array,
  isHit: (row: number) => boolean,
  { weights, groups }: SurveyDesign,
): Interval & { value: number } {
  const total = totalWeight({ weights }, rows);
  const value = totalWeight({ weights }, rows.filter(isHit)) / total;
  let count = effectiveRows({ weights }, rows);
  if (!weights && !groups) return { value, ...shareInterval(value, count) };

  const units = new Map<number | string, { share: number; residual: number }>();
  for (const row of rows) {
    const key = groups && !Number.isNaN(groups[row]) ? groups[row] : `row ${row}`;
    const { share = 0, residual = 0 } = units.get(key) ?? {};
    const own = (weights?.[row] ?? 1) / total;
    units.set(key, { share: share + own, residual: residual + own * (Number(isHit(row)) - value) });
  }
  let variance = sum(Array.from(units.values(), ({ residual }) => residual ** 2));
  if (units.size === 1 || value === 0 || value === 1) {
    // Nothing shows how alike a group's rows are, so each group counts once.
    count = 1 / sum(Array.from(units.values(), ({ share }) => share ** 2));
  } else {
    // A variance from few groups is itself unsure.
    const freedom = units.size - 1;
    if (units.size < rows.length)
      variance *= (units.size / freedom) * (studentQuantile(0.975, freedom) / NORMAL_QUANTILE) ** 2;
    count = Math.min(count, (value * (1 - value)) / variance);
  }
  return { value, ...shareInterval(value, count) };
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
  return studentInterval(mean(values), correctedError(values, testToTrain), values.length);
}

/** For a mean of `count` values, which with weights is their effective number. */
export function studentInterval(centre: number, error: number, count: number): Interval {
  const reach = studentQuantile(0.975, count - 1) * error;
  return { low: centre - reach, high: centre + reach };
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
