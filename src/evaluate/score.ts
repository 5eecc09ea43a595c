import type { ClassTarget, Dataset, Task } from "../table/dataset.ts";
import { ensembleValues, type Predictor } from "../tree/ensemble.ts";
import { predictValues } from "../tree/outputs.ts";
import { accuracy, rmse } from "./metrics.ts";

/** The one figure that learners are ranked by: accuracy from 0 to 1, or for regression RMSE. */
export function scoreTree(tree: Predictor, data: Dataset): number {
  return scorePredictions(predictionsOf(tree, data), data, tree.classes);
}

export function predictionsOf(predictor: Predictor, { features, rows }: Dataset): Float64Array {
  return "trees" in predictor
    ? ensembleValues(predictor, features, rows)
    : predictValues(predictor, features, rows);
}

/** As `scoreTree`, for predictions in hand: numbers, or indices into `classes`. */
export function scorePredictions(
  predicted: ArrayLike<number>,
  { target }: Dataset,
  classes: string[],
): number {
  return target.task === "regression"
    ? rmse(target.values, predicted)
    : accuracy(relabel(target, classes).labels, predicted);
}

/** Multiplying scores by this makes the greater one the better. */
export function scoreSign(task: Task): 1 | -1 {
  return task === "regression" ? -1 : 1;
}

/** Numbers the target's classes as `known` does, since another file may order them otherwise. New ones come last. */
export function relabel(target: ClassTarget, known: string[]): ClassTarget {
  if (target.classes === known) return target;
  const classes = [...new Set([...known, ...target.classes])];
  const positions = new Map(classes.map((name, label) => [name, label]));
  const moved = target.classes.map((name) => positions.get(name) ?? -1);
  return { ...target, classes, labels: target.labels.map((label) => moved[label]) };
}
