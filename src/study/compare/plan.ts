import { group } from "d3-array";
import { sum } from "../../core/sum.ts";
import type { FoldDesign } from "../../evaluate/contrasts.ts";
import type { Dataset, SplitBy } from "../../table/dataset.ts";
import { countUnits, makeFolds, type Partition } from "../../table/folds.ts";
import { stratifiedSample } from "../../table/sample.ts";
import { effectiveRows, totalWeight } from "../../table/weights.ts";

/** What a cross-validation does, in the terms that its results must be reported with. */
export interface FoldPlan extends Pick<FoldDesign, "testedRows" | "rowsPerOutcome" | "testToTrain"> {
  /** The rows that take part: all of the table's, or a sample. */
  rows: number;
  tableRows: number;
  folds: number;
  repeats: number;
  /** Set while the repeats are under way, if they may end early. */
  mayStop?: boolean;
  by?: SplitBy;
  /** The column of row weights, and then the mean weight of each fold's test rows, by which its scores count. */
  weight?: string;
  foldWeights?: number[];
}

export interface CrossValidation {
  plan: FoldPlan;
  data: Dataset;
  /** `plan.folds * plan.repeats` partitions of `data`, one repeat after another. */
  partitions: Partition[];
}

const FOLDS = 5;
/** Folds through time cannot be reshuffled and repeated, so there are more of them. */
const FOLDS_THROUGH_TIME = 20;
const SMALL_TABLE_CELLS = 50_000;
const REPEATS = { small: 5, large: 2 };
const SAMPLE = { mostRows: 20_000, mostCells: 500_000, fewestRows: 1000 };

/** Chooses folds that every learner shares, with less work for each row the larger the table is. */
export function planCrossValidation(whole: Dataset, seed: number): CrossValidation {
  const width = Math.max(1, whole.features.length);
  const mostRows = Math.max(
    SAMPLE.fewestRows,
    Math.min(SAMPLE.mostRows, Math.floor(SAMPLE.mostCells / width)),
  );
  const data = stratifiedSample(whole, mostRows, seed);

  const by = data.splitBy;
  const isByTime = by?.kind === "time";
  const count = isByTime ? FOLDS_THROUGH_TIME : FOLDS;
  const first = makeFolds(data, { count, seed });
  // With one row or one group to a fold, another shuffle would only repeat the same folds.
  const canReshuffle = !isByTime && countUnits(data) > FOLDS;
  const repeats = canReshuffle ? REPEATS[data.rows * width <= SMALL_TABLE_CELLS ? "small" : "large"] : 1;
  const partitions = [...first];
  for (let repeat = 1; repeat < repeats; repeat++)
    partitions.push(...makeFolds(data, { count, seed: seed + repeat }));

  const tested = Int32Array.from(first.flatMap(({ test }) => [...test]));
  // Through time no fold's test rows shaped a tree that was tested before them, so there is no shared luck to allow for.
  const testToTrain = isByTime ? 0 : tested.length / sum(first.map(({ train }) => train.length));
  const plan: FoldPlan = {
    rows: data.rows,
    tableRows: whole.rows,
    folds: first.length,
    repeats,
    testedRows: effectiveRows(data.target, tested),
    testToTrain,
  };
  if (by?.column !== undefined) plan.by = { kind: by.kind, column: by.column };
  if (by?.kind === "group" && plan.by) plan.rowsPerOutcome = data.rows / countOutcomes(data, by.values);
  if (data.target.weights) {
    plan.weight = data.target.weightColumn;
    plan.foldWeights = partitions.map(({ test }) => totalWeight(data.target, test) / test.length);
  }
  return { plan, data, partitions };
}

/** A group whose rows all have one target, as a patient's visits have one diagnosis, is right or wrong only once. */
function countOutcomes({ target }: Dataset, groups: Float64Array): number {
  const outcomes = target.task === "classification" ? target.labels : target.values;
  const byGroup = group(groups.keys(), (row) => groups[row]);
  return sum(
    [...byGroup].map(([id, rows]) =>
      !Number.isNaN(id) && rows.every((row) => outcomes[row] === outcomes[rows[0]]) ? 1 : rows.length,
    ),
  );
}
