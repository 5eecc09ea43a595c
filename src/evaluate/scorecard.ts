import type { ClassTarget, Dataset } from "../table/dataset.ts";
import type { Predictor } from "../tree/ensemble.ts";
import { sharesOfNodes } from "../tree/outputs.ts";
import { visitNodes } from "../tree/route.ts";
import type { Tree } from "../tree/tree.ts";
import {
  accuracy,
  balancedAccuracy,
  confusionMatrix,
  type Detection,
  detection,
  macroAuc,
  macroF1,
  mae,
  meanOfDefined,
  rSquared,
  type ScoredGroup,
} from "./metrics.ts";
import { predictionsOf, relabel, scorePredictions } from "./score.ts";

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
}

export const BLANK_SCORECARD: Scorecard = {
  ...{ score: NaN, accuracy: NaN, balancedAccuracy: NaN, f1: NaN, auc: NaN },
  ...{ recall: NaN, precision: NaN, specificity: NaN, mae: NaN, rSquared: NaN },
};

export function scorecard(tree: Predictor, data: Dataset): Scorecard {
  const { target } = data;
  const predicted = predictionsOf(tree, data);
  const card = { ...BLANK_SCORECARD, score: scorePredictions(predicted, data, tree.classes) };
  if (target.task === "regression") {
    return { ...card, mae: mae(target.values, predicted), rSquared: rSquared(target.values, predicted) };
  }
  const actual = relabel(target, tree.classes);
  const { labels, classes, goal } = actual;
  const confusion = confusionMatrix(labels, predicted, classes.length);
  return {
    ...card,
    ...(goal && detection(confusion, classes.indexOf(goal.positive))),
    accuracy: accuracy(labels, predicted),
    balancedAccuracy: balancedAccuracy(confusion),
    f1: macroF1(confusion),
    auc: "trees" in tree ? NaN : macroAuc(rowsByLeaf(tree, data, actual), classes.length),
  };
}

/** Each metric's mean over the folds that could give it. */
export function meanScorecard(cards: Scorecard[]): Scorecard {
  const average = { ...BLANK_SCORECARD };
  for (const metric of Object.keys(BLANK_SCORECARD) as (keyof Scorecard)[])
    average[metric] = meanOfDefined(cards.map((card) => card[metric]));
  return average;
}

export function rowsByLeaf(tree: Tree, data: Dataset, { labels }: ClassTarget): ScoredGroup[] {
  const sharesOf = sharesOfNodes(tree);
  const groups: ScoredGroup[] = [];
  visitNodes(tree, data.features, data.rows, (node, rows) => {
    if (tree.nodes[node].split || rows.length === 0) return;
    groups.push({ probabilities: sharesOf(node), labels: rows.map((row) => labels[row]) });
  });
  return groups;
}
