// Intervals that allow for how the rows were sampled: for their weights, and for groups whose rows are alike.
import { sum } from "../core/sum.ts";
import { type Dataset, gather } from "../table/dataset.ts";
import { effectiveRows, totalWeight } from "../table/weights.ts";
import { type Interval, NORMAL_QUANTILE, shareInterval, studentReach } from "./intervals.ts";
import { deviation, mean, weightedMean } from "./metrics.ts";

/** Each array has a value for every row. A row whose group is missing is a group of its own. */
export interface SurveyDesign {
  weights?: Float64Array;
  groups?: Float64Array;
}

export function designOf({ target, splitBy }: Dataset): SurveyDesign {
  return { weights: target.weights, groups: splitBy?.kind === "group" ? splitBy.values : undefined };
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

  const shareOf = (row: number): number => (weights?.[row] ?? 1) / total;
  const residuals = sumByGroup([rows], groups, (row) => shareOf(row) * (Number(isHit(row)) - value));
  if (residuals.length === 1 || value === 0 || value === 1) {
    // Nothing shows how alike a group's rows are, so each group counts once.
    count = 1 / sumOfSquares(sumByGroup([rows], groups, shareOf));
  } else {
    const isGrouped = residuals.length < rows.length;
    const variance = isGrouped ? (reachOfGroups(residuals) / NORMAL_QUANTILE) ** 2 : sumOfSquares(residuals);
    count = Math.min(count, (value * (1 - value)) / variance);
  }
  return { value, ...shareInterval(value, count) };
}

/**
 * Student's interval for the average, over some strata, of each one's weighted mean. `share` is how much each stratum's
 * error counts. Groups can only widen it, and one row or one group gives none.
 */
export function surveyMean(
  strata: Int32Array[],
  values: Float64Array,
  { weights, groups }: SurveyDesign,
  share = 1 / strata.length,
): Interval | undefined {
  const parts = strata.map((rows) => {
    const [own, theirs] = [gather(values, rows), weights && gather(weights, rows)];
    const count = effectiveRows({ weights }, rows);
    const variance = deviation(own, theirs) ** 2 / (count - 1);
    return { count, variance, centre: weightedMean(own, theirs), total: totalWeight({ weights }, rows) };
  });
  const count = sum(parts.map(({ count }) => count));
  let reach = studentReach(Math.sqrt(sum(parts.map(({ variance }) => variance))), count);
  if (groups) {
    const residuals = sumByGroup(strata, groups, (row, stratum) => {
      const { centre, total } = parts[stratum];
      return ((weights?.[row] ?? 1) / total) * (values[row] - centre);
    });
    reach = Math.max(reach, reachOfGroups(residuals));
  }
  const centre = mean(parts.map(({ centre }) => centre));
  return count >= 2 && reach < Infinity
    ? { low: centre - share * reach, high: centre + share * reach }
    : undefined;
}

/** Half an interval's width, from each group's part in the estimate's error. Few groups leave that error itself unsure. */
function reachOfGroups(residuals: number[]): number {
  const count = residuals.length;
  return studentReach(Math.sqrt((sumOfSquares(residuals) * count) / (count - 1)), count);
}

function sumByGroup(
  strata: Int32Array[],
  groups: Float64Array | undefined,
  amountOf: (row: number, stratum: number) => number,
): number[] {
  const [alone, together] = [[] as number[], new Map<number, number>()];
  for (const [stratum, rows] of strata.entries())
    for (const row of rows) {
      const [group, amount] = [groups?.[row] ?? Number.NaN, amountOf(row, stratum)];
      if (Number.isNaN(group)) alone.push(amount);
      else together.set(group, (together.get(group) ?? 0) + amount);
    }
  return [...alone, ...together.values()];
}

function sumOfSquares(values: number[]): number {
  return sum(values.map((value) => value ** 2));
}
