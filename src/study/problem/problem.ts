import { InputError } from "../../core/input-error.ts";
import { type Measure, measureOf, metricOf, scoreByLot } from "../../evaluate/score.ts";
import { resolveOptions } from "../../learners/define.ts";
import { DEFAULT_FIT_OPTIONS } from "../../learners/learner.ts";
import { featuresFor } from "../../table/conform.ts";
import { type Dataset, gather, type SplitBy, type Task } from "../../table/dataset.ts";
import { findColumn } from "../../table/find-column.ts";
import { type Fold, holdOut, type Partition, splitData } from "../../table/folds.ts";
import type { ColumnSchema, Table } from "../../table/table.ts";
import { type DatasetOptions, type Training, toDataset } from "../../table/training.ts";
import { countOf } from "../../tree/format.ts";
import type { SizeLimits } from "./configuration.ts";
import { aimsOf, type ClassShare, type GoalOptions, rareClassOf } from "./goal.ts";

/** What to predict and to what end, from which columns, with how large a tree, and which rows to hold out. Plain JSON. */
export interface Problem extends DatasetOptions, GoalOptions, SizeLimits {
  target: string;
  testShare: number;
  seed: number;
  splitBy?: SplitBy;
}

/** A problem's rows, ready to learn from. `partition` numbers the rows of `data`. */
export interface Prepared extends Training, Fold {
  table: Table;
  problem: Problem;
  partition: Partition;
}

export type Side = keyof Fold;

/** Keeps the latest problem's matrices, so that every learner shares one copy and one sort. */
export function preparer(table: Table): (problem: Problem) => Prepared {
  const training = rememberLast((options: DatasetOptions) => toDataset(table, options));
  const parted = rememberLast(
    ({ target, task, include, exclude = [], splitBy, testShare, seed }: Problem) => {
      // A tree must not learn the groups that it will never meet again.
      const leftOut = splitBy?.kind === "group" ? [...exclude, splitBy.column] : exclude;
      const all = training({ target, task, include, exclude: leftOut });
      const data = { ...all.data };
      if (splitBy) {
        const [{ schema, values }] = featuresFor(table, [findColumn(table, splitBy.column)]);
        data.splitBy = { kind: splitBy.kind, column: schema.name, values: gather(values, all.tableRows) };
      }
      const partition = holdOut(data, { testShare, seed });
      return { ...all, data, partition, ...splitData(data, partition) };
    },
  );
  return rememberLast((problem: Problem) => {
    const { costs, positive, minRecall, maxLeaves, minLeaf, ...rows } = problem;
    const { data, train, test, warnings, ...rest } = parted(rows);
    const aims = aimsOf(data.target, { costs, positive, minRecall });
    const aimed = (side: Dataset): Dataset => ({ ...side, target: { ...side.target, ...aims } });
    const limitWarnings = checkLimits({ maxLeaves, minLeaf }, train.rows);
    return {
      ...rest,
      table,
      problem,
      data: aimed(data),
      train: aimed(train),
      test: aimed(test),
      warnings: [...warnings, ...limitWarnings],
    };
  });
}

/** Throws if no tree can meet the limits, and warns if only a lone leaf can. */
function checkLimits(limits: SizeLimits, rows: number): string[] {
  resolveOptions([], { ...DEFAULT_FIT_OPTIONS, ...limits });
  const { minLeaf = 1 } = limits;
  if (minLeaf === 1 || 2 * minLeaf <= rows) return [];
  const reason = `can have ${countOf(minLeaf, "row")} in every leaf (minLeaf), since there are only ${countOf(rows, "training row")}.`;
  if (minLeaf > rows) throw new InputError(`No tree ${reason} Lower that limit.`);
  return [`No split ${reason}`];
}

/** Where the training rows, or the held-out ones, lie in the table. */
export function tableRowsOf({ tableRows, partition }: Prepared, side: Side): Int32Array {
  return partition[side].map((row) => tableRows[row]);
}

/** All that is known of a sound problem without its rows. Plain JSON. */
export interface Study {
  problem: Problem;
  task: Task;
  /** Empty for regression. */
  classes: string[];
  metric: Measure;
  /** What guessing by lot would score, where that is defined. */
  chance?: number;
  /** The class that recall and precision are about. Regression has none. */
  positive?: string;
  /** The rarest class, if it is so rare that accuracy misleads. */
  rareClass?: ClassShare;
  features: ColumnSchema[];
  trainRows: number;
  testRows: number;
  /** The features that give the target away by themselves. */
  leaks: string[];
  /** Each guess about the file, the target and the columns. */
  warnings: string[];
}

export function describeProblem({ table, problem, data, train, test, leaks, warnings }: Prepared): Study {
  const { target } = data;
  const isClasses = target.task === "classification";
  return {
    problem,
    task: target.task,
    classes: isClasses ? target.classes : [],
    metric: measureOf(metricOf(target), target.schema),
    chance: scoreByLot(target),
    ...(isClasses && { positive: target.goal?.positive, rareClass: rareClassOf(target) }),
    features: data.features.map((feature) => feature.schema),
    trainRows: train.rows,
    testRows: test.rows,
    leaks,
    warnings: [...new Set([...table.warnings, ...warnings])],
  };
}

function rememberLast<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let last: { key: string; value: Value } | undefined;
  return (key) => {
    const text = JSON.stringify(key);
    if (last?.key !== text) {
      last = undefined; // Frees the old matrices before the new ones are made.
      last = { key: text, value: compute(key) };
    }
    return last.value;
  };
}
