import { group } from "d3-array";
import { sum } from "../core/sum.ts";
import { allRows, type ClassTarget, type Dataset } from "../table/dataset.ts";
import type { Tree } from "../tree/tree.ts";
import type { Interval } from "./intervals.ts";
import { groupByRisk, risksOf } from "./roc.ts";
import { costsByLabel, predictionsOf, relabel } from "./score.ts";
import { designOf, surveyMean, surveyShare } from "./survey.ts";

export type ScoreIntervals = Partial<
  Record<"accuracy" | "balancedAccuracy" | "cost" | "auc" | "flagged" | "rmse" | "mae", Interval>
>;

/** How sure one tree's scores on some rows are. Too few rows give no interval. */
export function scoreIntervals(tree: Tree, data: Dataset): ScoreIntervals {
  const predicted = predictionsOf(tree, data);
  const rows = allRows(data.rows);
  const design = designOf(data);
  const around = (
    values: Float64Array,
    strata = [rows],
    most = Infinity,
    share?: number,
  ): Interval | undefined => {
    const { low = 0, high = 0 } = surveyMean(strata, values, design, share) ?? {};
    return low < high ? { low: Math.max(low, 0), high: Math.min(high, most) } : undefined;
  };

  if (data.target.task === "regression") {
    const misses = data.target.values.map((value, row) => Math.abs(value - predicted[row]));
    const squared = around(misses.map((miss) => miss ** 2));
    return {
      mae: around(misses),
      rmse: squared && { low: Math.sqrt(squared.low), high: Math.sqrt(squared.high) },
    };
  }
  const target = relabel(data.target, tree.classes);
  const { labels, classes, goal } = target;
  const positive = classes.indexOf(goal?.positive ?? "");
  const hits = predicted.map((label, row) => Number(label === labels[row]));
  const costs = typeof goal?.costs === "object" ? costsByLabel(classes, goal.costs) : undefined;
  const strataBy = (key: (row: number) => unknown): Int32Array[] =>
    Array.from(group(rows, key).values(), (own) => Int32Array.from(own));
  const sides = strataBy((row) => labels[row] === positive);
  return {
    accuracy: surveyShare(rows, (row) => hits[row] === 1, design),
    flagged: surveyShare(rows, (row) => predicted[row] === positive, design),
    balancedAccuracy: around(
      hits,
      strataBy((row) => labels[row]),
      1,
    ),
    cost: costs && around(hits.map((hit, row) => (1 - hit) * costs[labels[row]])),
    auc: goal?.ranks
      ? around(placements(risksOf(tree, data, goal.positive), target, goal.positive), sides, 1, 1)
      : undefined,
  };
}

/** For each row, the share of the other side that it is rightly ranked against. Either side's mean is the AUC (DeLong et al., 1988). */
function placements(risks: Float64Array, target: ClassTarget, positive: string): Float64Array {
  const groups = groupByRisk(risks, target, positive).sort((a, b) => a.risk - b.risk);
  const all = sum(groups.map(({ positives }) => positives));
  const others = sum(groups.map(({ weight }) => weight)) - all;
  let [positivesBelow, othersBelow] = [0, 0];
  const byRisk = new Map<number, [other: number, positive: number]>();
  for (const { risk, positives, weight } of groups) {
    byRisk.set(risk, [
      1 - (positivesBelow + positives / 2) / all,
      (othersBelow + (weight - positives) / 2) / others,
    ]);
    positivesBelow += positives;
    othersBelow += weight - positives;
  }
  const label = target.classes.indexOf(positive);
  return risks.map((risk, row) => byRisk.get(risk)?.[Number(target.labels[row] === label)] ?? Number.NaN);
}
