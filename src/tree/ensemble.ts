import type { Feature } from "../table/dataset.ts";
import { fileColumnsOf } from "../table/formula/inputs.ts";
import type { ColumnSchema } from "../table/table.ts";
import { flagByMeanRisk, predictValues } from "./outputs.ts";
import { usedColumns } from "./shape.ts";
import type { Tree } from "./tree.ts";

export const MOST_TREES = 100;

/** Trees that one learner grew on samples of one table. Plain JSON, as a `Tree` is. */
export interface Ensemble extends Omit<Tree, "format" | "nodes" | "classWeights"> {
  /** 3 where there is a `cut`. */
  format: Tree["format"] | 3;
  /** An ensemble that ranks does not vote. It predicts `positive` where its trees' mean probability is this or more. */
  cut?: number;
  /** Each has the ensemble's `classes`, and some of its `columns`. */
  trees: Tree[];
}

/** Whatever can predict. */
export type Predictor = Tree | Ensemble;

export function treesOf(predictor: Predictor): Tree[] {
  return "trees" in predictor ? predictor.trees : [predictor];
}

/** The columns that a prediction can depend on. */
export function neededColumns(predictor: Predictor): ColumnSchema[] {
  const used = new Set(treesOf(predictor).flatMap((tree) => [...usedColumns(tree)]));
  return predictor.columns.filter(({ name }) => used.has(name));
}

/** The columns that a file must have for a prediction: those, with each formula's inputs in its place. */
export function neededFileColumns(predictor: Predictor): ColumnSchema[] {
  return fileColumnsOf(neededColumns(predictor));
}

interface Poll {
  /** For each row, the class with the most votes. Of tied classes, the one that got there first. */
  winners: Float64Array;
  /** `votes[row * classes + label]`. */
  votes: Uint8Array;
}

export function pollTrees(trees: Tree[], features: Feature[], rowCount: number): Poll {
  const classCount = trees[0].classes.length;
  const winners = new Float64Array(rowCount);
  const votes = new Uint8Array(rowCount * classCount);
  for (const tree of trees) {
    const labels = predictValues(tree, features, rowCount);
    for (let row = 0, first = 0; row < rowCount; row++, first += classCount) {
      if (++votes[first + labels[row]] > votes[first + winners[row]]) winners[row] = labels[row];
    }
  }
  return { winners, votes };
}

/** What the trees predict for each row: an index into `classes` by majority, or their mean. */
export function ensembleValues(
  { task, classes, trees, positive = "", cut }: Ensemble,
  features: Feature[],
  rowCount: number,
): Float64Array {
  if (cut !== undefined)
    return flagByMeanRisk(trees, features, rowCount, { positive: classes.indexOf(positive), cut });
  if (task === "classification") return pollTrees(trees, features, rowCount).winners;
  const means = new Float64Array(rowCount);
  for (const tree of trees) {
    const values = predictValues(tree, features, rowCount);
    for (let row = 0; row < rowCount; row++) means[row] += values[row] / trees.length;
  }
  return means;
}
