import { featuresFor } from "../table/conform.ts";
import { allRows, gather, type SplitBy, type Task } from "../table/dataset.ts";
import { findColumn } from "../table/find-column.ts";
import { type Fold, holdOut, type Partition, splitData } from "../table/folds.ts";
import type { ColumnSchema, Table } from "../table/table.ts";
import { type DatasetOptions, type Training, toDataset } from "../table/training.ts";
import { countClasses } from "../tree/assemble.ts";

/** What to predict, from which columns, and which rows to hold out. Plain JSON. */
export interface Problem extends DatasetOptions {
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
  return rememberLast((problem: Problem) => {
    const { target, task, include, exclude = [], splitBy } = problem;
    // A tree must not learn the groups that it will never meet again.
    const leftOut = splitBy?.kind === "group" ? [...exclude, splitBy.column] : exclude;
    const all = training({ target, task, include, exclude: leftOut });
    const data = { ...all.data };
    if (splitBy) {
      const [{ schema, values }] = featuresFor(table, [findColumn(table, splitBy.column)]);
      data.splitBy = { kind: splitBy.kind, column: schema.name, values: gather(values, all.tableRows) };
    }
    const partition = holdOut(data, problem);
    return { ...all, table, problem, data, partition, ...splitData(data, partition) };
  });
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
  /** Over all the labelled rows. */
  classCounts: number[];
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
    classCounts: isClasses ? countClasses(target.labels, allRows(data.rows), target.classes.length) : [],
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
