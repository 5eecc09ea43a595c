import type { ClassTarget, Dataset, Target } from "../table/dataset.ts";
import type { ColumnSchema } from "../table/table.ts";
import { ensembleValues, type Predictor } from "../tree/ensemble.ts";
import { predictValues } from "../tree/outputs.ts";
import {
  accuracy,
  balancedAccuracy,
  detection,
  meanCost,
  outcomesOf,
  rmse,
  specificityAtRecall,
  weightedMean,
} from "./metrics.ts";

/** The one figure that learners are ranked by. The goal decides which. */
export type Metric = "accuracy" | "balancedAccuracy" | "cost" | "specificityAtRecall" | "rmse";

/** A metric as it is worded. A date's error is in milliseconds and a clock's in seconds: both are shown as times. */
export type ShownMetric = Metric | "timeRmse" | "clockRmse";

export function isRmse(metric: ShownMetric): metric is "rmse" | "timeRmse" | "clockRmse" {
  return /rmse$/i.test(metric);
}

export function shownMetric(metric: Metric, target: ColumnSchema): ShownMetric {
  if (metric !== "rmse") return metric;
  return target.clock ? "clockRmse" : target.type === "date" ? "timeRmse" : metric;
}

export function metricOf(target: Target): Metric {
  if (target.task === "regression") return "rmse";
  const { costs, minRecall } = target.goal ?? {};
  if (minRecall !== undefined) return "specificityAtRecall";
  if (costs === undefined) return "accuracy";
  return costs === "balanced" ? "balancedAccuracy" : "cost";
}

/** A share runs from 0 to 1, and is better when greater. The other metrics are losses. */
export function isShare(metric: ShownMetric): boolean {
  return !isRmse(metric) && metric !== "cost";
}

/** Multiplying scores by this makes the greater one the better. */
export function scoreSign(metric: ShownMetric): 1 | -1 {
  return isShare(metric) ? 1 : -1;
}

export function scoreTree(tree: Predictor, data: Dataset): number {
  return scorePredictions(predictionsOf(tree, data), data, tree.classes);
}

export function predictionsOf(predictor: Predictor, { features, rows }: Dataset): Float64Array {
  return "trees" in predictor
    ? ensembleValues(predictor, features, rows)
    : predictValues(predictor, features, rows);
}

/** As `scoreTree`, for predictions in hand: numbers, or indices into `known`. */
export function scorePredictions(predicted: ArrayLike<number>, { target }: Dataset, known: string[]): number {
  if (target.task === "regression") return rmse(target.values, predicted, target.weights);
  const { labels, classes, goal, weights } = relabel(target, known);
  if (!goal || metricOf(target) === "accuracy") return accuracy(labels, predicted, weights);
  const outcomes = outcomesOf(labels, predicted, classes.length, weights);
  const { costs, minRecall = 1, positive } = goal;
  if (costs === "balanced") return balancedAccuracy(outcomes);
  if (costs) return meanCost(outcomes, costsByLabel(classes, costs));
  return specificityAtRecall(detection(outcomes, classes.indexOf(positive)), minRecall);
}

/** What drawing each row's class by lot would score, where the baseline's own score can fall below that by luck. */
export function scoreByLot(target: Target): number | undefined {
  if (target.task === "regression") return undefined;
  const metric = metricOf(target);
  const present = new Set(target.labels).size;
  if (metric === "accuracy" || metric === "balancedAccuracy") return 1 / present;
  const costs = target.goal?.costs;
  if (typeof costs !== "object") return undefined;
  const byLabel = costsByLabel(target.classes, costs);
  const ofRows = Array.from(target.labels, (label) => byLabel[label]);
  return (1 - 1 / present) * weightedMean(ofRows, target.weights);
}

/** A class that the goal does not name costs 1. */
export function costsByLabel(classes: string[], costs: ReadonlyMap<string, number>): number[] {
  return classes.map((label) => costs.get(label) ?? 1);
}

/** Numbers the target's classes as `known` does, since another file may order them otherwise. New ones come last. */
export function relabel(target: ClassTarget, known: string[]): ClassTarget {
  if (target.classes === known) return target;
  const classes = [...new Set([...known, ...target.classes])];
  const positions = new Map(classes.map((name, label) => [name, label]));
  const moved = target.classes.map((name) => positions.get(name) ?? -1);
  return { ...target, classes, labels: target.labels.map((label) => moved[label]) };
}
