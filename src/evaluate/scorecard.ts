import { allRows, type ClassTarget, type Dataset } from "../table/dataset.ts";
import { effectiveRows } from "../table/weights.ts";
import type { Predictor } from "../tree/ensemble.ts";
import {
  accuracy,
  balancedAccuracy,
  type Detection,
  detection,
  macroF1,
  mae,
  meanOfDefined,
  outcomesOf,
  rSquared,
} from "./metrics.ts";
import { macroAuc, risksOf, rocCurve, rocCurves } from "./roc.ts";
import { predictionsOf, relabel, scoreTree } from "./score.ts";

/** Every metric of one tree on some rows. One that the task or the rows cannot give is NaN. */
export interface Scorecard extends Detection {
  /** By the goal's metric. */
  score: number;
  accuracy: number;
  balancedAccuracy: number;
  f1: number;
  auc: number;
  mae: number;
  rSquared: number;
  /** How many rows of equal weight the figures rest on. */
  effectiveRows: number;
}

export const BLANK_SCORECARD: Scorecard = {
  ...{ score: NaN, accuracy: NaN, balancedAccuracy: NaN, f1: NaN, auc: NaN, flagged: NaN },
  ...{ recall: NaN, precision: NaN, specificity: NaN, mae: NaN, rSquared: NaN, effectiveRows: NaN },
};

export function scorecard(tree: Predictor, data: Dataset): Scorecard {
  const { target } = data;
  const predicted = predictionsOf(tree, data);
  const score = scoreTree(tree, data, predicted);
  const card = { ...BLANK_SCORECARD, score, effectiveRows: effectiveRows(target, allRows(data.rows)) };
  if (target.task === "regression") {
    const { values, weights } = target;
    return { ...card, mae: mae(values, predicted, weights), rSquared: rSquared(values, predicted, weights) };
  }
  const actual = relabel(target, tree.classes);
  const { labels, classes, goal, weights } = actual;
  const outcomes = outcomesOf(labels, predicted, classes.length, weights);
  return {
    ...card,
    ...(goal && detection(outcomes, classes.indexOf(goal.positive))),
    accuracy: accuracy(labels, predicted, weights),
    balancedAccuracy: balancedAccuracy(outcomes),
    f1: macroF1(outcomes),
    auc: aucOf(tree, data, actual),
  };
}

/** Of the positive class under a goal that ranks, and else the mean over the classes. A vote gives no risk to rank by. */
function aucOf(tree: Predictor, data: Dataset, actual: ClassTarget): number {
  const { goal } = actual;
  if (goal?.ranks) return macroAuc([rocCurve(risksOf(tree, data, goal.positive), actual, goal.positive)]);
  return "trees" in tree ? NaN : macroAuc(rocCurves(tree, data, actual));
}

/** Each metric's mean over the folds that could give it. */
export function meanScorecard(cards: Scorecard[], weights?: number[]): Scorecard {
  const average = { ...BLANK_SCORECARD };
  for (const metric of Object.keys(BLANK_SCORECARD) as (keyof Scorecard)[])
    average[metric] = meanOfDefined(
      cards.map((card) => card[metric]),
      weights,
    );
  return average;
}
