import { seededRandom, shuffle } from "../../core/random.ts";
import { allRows, type Dataset, subset, type Target } from "../../table/dataset.ts";
import { partitionRows } from "../../tree/route.ts";
import { unitOf } from "./squared-error.ts";

/** More held-out rows than this would cost time and barely change a choice. */
const ENOUGH_HELD_OUT = 10_000;

export interface Fold<T extends Target> {
  train: Dataset<T>;
  held: Dataset<T>;
}

/**
 * Stratified folds of the training rows. Large data gets only the first few of them, and a single row none.
 * Each is a function, so that only one fold's copy of the data need exist at a time.
 */
export function validationFolds<T extends Target>(
  data: Dataset<T>,
  folds: number,
  seed: number,
): (() => Fold<T>)[] {
  if (data.rows < 2) return [];
  const count = Math.min(folds, data.rows);
  const rows = allRows(data.rows);
  const target: Target = data.target;
  const shuffled = shuffle(rows.slice(), seededRandom(seed));
  // Dealing goes class by class, so that every fold gets its share of each.
  if (target.task === "classification")
    partitionRows(shuffled, (row) => target.labels[row], target.classes.length);
  const foldOf = new Uint8Array(data.rows);
  for (let turn = 0; turn < shuffled.length; turn++) foldOf[shuffled[turn]] = turn % count;

  const needed = Math.min(count, Math.ceil((ENOUGH_HELD_OUT * count) / data.rows));
  return Array.from({ length: needed }, (_, fold) => () => ({
    train: subset(
      data,
      rows.filter((row) => foldOf[row] !== fold),
    ),
    held: subset(
      data,
      rows.filter((row) => foldOf[row] === fold),
    ),
  }));
}

/** What it costs to predict `predicted`, a class's index or a number, for one row of `held`. */
export type Loss = (held: Target, row: number, predicted: number) => number;

/** An error's class weight, or the squared error in a unit that suits `target`. */
export function lossFor(target: Target, classWeights?: readonly number[]): Loss {
  const unit = target.task === "regression" ? unitOf(target) : 1;
  return (held, row, predicted) => {
    if (held.task === "regression") return (held.values[row] / unit - predicted / unit) ** 2;
    return held.labels[row] === predicted ? 0 : (classWeights?.[held.labels[row]] ?? 1);
  };
}
