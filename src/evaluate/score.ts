import type { ClassTarget, Dataset, Goal, Target } from "../table/dataset.ts";
import { ensembleValues, type Predictor } from "../tree/ensemble.ts";
import { predictValues } from "../tree/outputs.ts";
import type { Metric } from "./metric-kinds.ts";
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
import { areaUnder, recallAtShare, risksOf, rocCurve } from "./roc.ts";

export function metricOf(target: Target): Metric {
  if (target.task === "regression") return "rmse";
  const { costs, ranks, minRecall, flagShare } = target.goal ?? {};
  if (minRecall !== undefined) return "specificityAtRecall";
  if (ranks) return flagShare === undefined ? "auc" : "recallAtShare";
  if (costs === undefined) return "accuracy";
  return costs === "balanced" ? "balancedAccuracy" : "cost";
}

/** By the goal's metric. A caller that has the tree's predictions in hand can pass them. */
export function scoreTree(tree: Predictor, data: Dataset, predicted?: ArrayLike<number>): number {
  const { target } = data;
  if (target.task === "classification" && target.goal?.ranks && target.goal.minRecall === undefined)
    return scoreRisks(risksOf(tree, data, target.goal.positive), target, target.goal);
  return scorePredictions(predicted ?? predictionsOf(tree, data), data, tree.classes);
}

/** The AUC of each row's risk, or with a share to flag, the recall at the top of their list. */
export function scoreRisks(risks: Float64Array, target: ClassTarget, goal: Goal): number {
  const curve = rocCurve(risks, target, goal.positive);
  // Rows of one kind cannot be ranked, so there every tree does as chance would.
  if (curve.length === 0) return goal.flagShare ?? 0.5;
  return goal.flagShare === undefined ? areaUnder(curve) : recallAtShare(curve, goal.flagShare);
}

export function predictionsOf(predictor: Predictor, { features, rows }: Dataset): Float64Array {
  return "trees" in predictor
    ? ensembleValues(predictor, features, rows)
    : predictValues(predictor, features, rows);
}

/** For every metric but those of `scoreRisks`. Predictions are numbers, or indices into `known`. */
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
  const { costs, minRecall } = target.goal ?? {};
  if (minRecall !== undefined) return 1 - minRecall;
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
