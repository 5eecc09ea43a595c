import type { Dataset, Target } from "../../../table/dataset.ts";
import { countUnits, type Fold, makeFolds, type Partition, splitData } from "../../../table/folds.ts";
import { quoted } from "../../../table/wording.ts";
import type { FitReport } from "../../../tree/tree.ts";
import { unitOf } from "../criteria/squared-error.ts";
import { heldOutShare } from "../error-unit.ts";
import { fitWeightsAt, isRanked } from "../weights.ts";

/** More held-out rows than this would cost time and barely change a choice. */
const ENOUGH_HELD_OUT = 10_000;

export interface FoldOptions {
  count: number;
  seed: number;
  /** Folds are added until this many rows have been held out. */
  enoughHeldOut?: number;
}

export interface ValidationFold<T extends Target> extends Fold<T> {
  /** What it costs to predict a class's index, a number, or in a fit that ranks a risk, for one row of `test`. */
  lossOf(row: number, predicted: number): number;
}

export interface Validation<T extends Target> {
  /** Each is a function, so that only one fold's copy of the data need exist at a time. */
  folds: (() => ValidationFold<T>)[];
  /** What the tree's report must say about them. */
  report?: Pick<FitReport, "warnings">;
}

/** Folds of the training rows, split as the user's own hold-out is. Large data gets only the first few. */
export function validationFolds<T extends Target>(data: Dataset<T>, options: FoldOptions): Validation<T> {
  const { splitBy, ...unsplit } = data;
  if (splitBy && countUnits(data) < 2) {
    const alike =
      splitBy.column === undefined ? "are copies of one" : `have one value of ${quoted(splitBy.column)}`;
    const warning = `The training rows ${alike}, so tuning split them at random.`;
    return { ...validationFolds(unsplit, options), report: { warnings: [warning] } };
  }
  const { enoughHeldOut = ENOUGH_HELD_OUT } = options;
  const partitions = makeFolds(data, options);
  const heldOut = partitions.reduce((rows, { test }) => rows + test.length, 0);
  const needed = partitions.slice(0, Math.ceil((enoughHeldOut * partitions.length) / heldOut));
  const { target } = data;
  const unit = unitOf(target);
  const open = (partition: Partition): ValidationFold<T> => {
    // From all the rows, so that every fold's losses are on one scale.
    const weights = fitWeightsAt(target, partition.test);
    const lossOf = (row: number, predicted: number): number => {
      const at = partition.test[row];
      if (target.task === "regression")
        return weights[row] * (target.values[at] / unit - predicted / unit) ** 2;
      // A risk is a real rate, which the classes' costs have no part in.
      if (isRanked(target)) return (target.weights?.[at] ?? 1) * (target.labels[at] - predicted) ** 2;
      const label = target.labels[at];
      return label === predicted ? 0 : weights[row] * heldOutShare(target, label, predicted);
    };
    return { ...splitData(data, partition), lossOf };
  };
  return { folds: needed.map((partition) => () => open(partition)) };
}
