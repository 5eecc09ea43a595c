import type { Dataset, Target } from "../../table/dataset.ts";
import { countUnits, type Fold, makeFolds, splitData } from "../../table/folds.ts";
import { quoted } from "../../table/wording.ts";
import { timesCosts } from "../../tree/assemble.ts";
import type { FitReport } from "../../tree/tree.ts";
import { unitOf } from "./squared-error.ts";

/** More held-out rows than this would cost time and barely change a choice. */
const ENOUGH_HELD_OUT = 10_000;

export interface FoldOptions {
  count: number;
  seed: number;
  /** Folds are added until this many rows have been held out. */
  enoughHeldOut?: number;
}

export interface Validation<T extends Target> {
  /** Each is a function, so that only one fold's copy of the data need exist at a time. */
  folds: (() => Fold<T>)[];
  /** What the tree's report must say about them. */
  report?: Pick<FitReport, "warnings">;
}

/** Folds of the training rows, parted as the user's own hold-out is. Large data gets only the first few. */
export function validationFolds<T extends Target>(data: Dataset<T>, options: FoldOptions): Validation<T> {
  const { splitBy, ...unsplit } = data;
  if (splitBy && countUnits(data) < 2) {
    const warning = `The training rows have one value of ${quoted(splitBy.column)}, so tuning parted them at random.`;
    return { ...validationFolds(unsplit, options), report: { warnings: [warning] } };
  }
  const { enoughHeldOut = ENOUGH_HELD_OUT } = options;
  const partitions = makeFolds(data, options);
  const heldOut = partitions.reduce((rows, { test }) => rows + test.length, 0);
  const needed = partitions.slice(0, Math.ceil((enoughHeldOut * partitions.length) / heldOut));
  return { folds: needed.map((partition) => () => splitData(data, partition)) };
}

/** What it costs to predict `predicted`, a class's index or a number, for one row of `target`. */
export type Loss = (target: Target, row: number, predicted: number) => number;

/** An error's class weight and cost, or the squared error in a unit that suits `target`. */
export function lossFor(target: Target, classWeights?: readonly number[]): Loss {
  const unit = target.task === "regression" ? unitOf(target) : 1;
  const weights = timesCosts(classWeights, target.task === "classification" ? target.costs : undefined);
  return (test, row, predicted) => {
    if (test.task === "regression") return (test.values[row] / unit - predicted / unit) ** 2;
    return test.labels[row] === predicted ? 0 : (weights?.[test.labels[row]] ?? 1);
  };
}
