import { featuresFor } from "../table/conform.ts";
import { type Dataset, gather, type SplitBy } from "../table/dataset.ts";
import { findColumn } from "../table/find-column.ts";
import { holdOut, type Partition, splitData } from "../table/folds.ts";
import type { Table } from "../table/table.ts";
import { type DatasetOptions, type Training, toDataset } from "../table/training.ts";

/** What to predict, from which columns, and which rows to hold out. Plain JSON. */
export interface Problem extends DatasetOptions {
  target: string;
  testShare: number;
  seed: number;
  splitBy?: SplitBy;
}

/** A problem's rows, ready to learn from. `trainRows` and `testRows` are rows of `data`. */
export interface Prepared extends Training {
  trainRows: Partition["train"];
  testRows: Partition["test"];
  train: Dataset;
  test: Dataset;
}

/** Keeps the latest problem's matrices, so that every learner shares one copy and one sort. */
export function preparer(table: Table): (problem: Problem) => Prepared {
  const training = rememberLast((options: DatasetOptions) => toDataset(table, options));
  return rememberLast(({ target, task, include, exclude = [], splitBy, testShare, seed }: Problem) => {
    // A tree must not learn the groups that it will never meet again.
    const leftOut = splitBy?.kind === "group" ? [...exclude, splitBy.column] : exclude;
    const all = training({ target, task, include, exclude: leftOut });
    const values = splitBy && gather(valuesOf(table, splitBy.column), all.tableRows);
    const data = { ...all.data, splitBy: values && { ...splitBy, values } };
    const partition = holdOut(data, { testShare, seed });
    return {
      ...all,
      data,
      trainRows: partition.train,
      testRows: partition.test,
      ...splitData(data, partition),
    };
  });
}

function valuesOf(table: Table, name: string): Float64Array {
  return featuresFor(table, [findColumn(table, name)])[0].values;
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
