import type { ClassTarget, Dataset } from "../table/dataset.ts";
import { countClasses } from "../tree/assemble.ts";
import type { Predictor } from "../tree/ensemble.ts";
import { nodeProbabilities } from "../tree/outputs.ts";
import { visitNodes } from "../tree/route.ts";
import type { Tree } from "../tree/tree.ts";
import {
  accuracy,
  balancedAccuracy,
  confusionMatrix,
  macroAuc,
  macroF1,
  meanOfDefined,
  rmse,
  rSquared,
  type ScoredGroup,
} from "./metrics.ts";
import { predictionsOf, relabel } from "./score.ts";

/** Every metric of one tree on some rows. One that the task or the rows cannot give is NaN. */
export interface Scorecard {
  /** Accuracy, or RMSE. */
  score: number;
  balancedAccuracy: number;
  f1: number;
  auc: number;
  rSquared: number;
}

export const BLANK_SCORECARD: Scorecard = {
  score: NaN,
  balancedAccuracy: NaN,
  f1: NaN,
  auc: NaN,
  rSquared: NaN,
};

export function scorecard(tree: Predictor, data: Dataset): Scorecard {
  const { target } = data;
  const predicted = predictionsOf(tree, data);
  if (target.task === "regression") {
    return {
      ...BLANK_SCORECARD,
      score: rmse(target.values, predicted),
      rSquared: rSquared(target.values, predicted),
    };
  }
  const actual = relabel(target, tree.classes);
  const confusion = confusionMatrix(actual.labels, predicted, actual.classes.length);
  return {
    ...BLANK_SCORECARD,
    score: accuracy(actual.labels, predicted),
    balancedAccuracy: balancedAccuracy(confusion),
    f1: macroF1(confusion),
    auc: "trees" in tree ? NaN : macroAuc(rowsByLeaf(tree, data, actual), actual.classes.length),
  };
}

/** Each metric's mean over the folds that could give it. */
export function meanScorecard(cards: Scorecard[]): Scorecard {
  const average = { ...BLANK_SCORECARD };
  for (const metric of Object.keys(BLANK_SCORECARD) as (keyof Scorecard)[])
    average[metric] = meanOfDefined(cards.map((card) => card[metric]));
  return average;
}

function rowsByLeaf(tree: Tree, data: Dataset, { labels, classes }: ClassTarget): ScoredGroup[] {
  const probabilities = nodeProbabilities(tree);
  const groups: ScoredGroup[] = [];
  visitNodes(tree, data.features, data.rows, (node, rows) => {
    if (tree.nodes[node].split || rows.length === 0) return;
    groups.push({ probabilities: probabilities[node], counts: countClasses(labels, rows, classes.length) });
  });
  return groups;
}
