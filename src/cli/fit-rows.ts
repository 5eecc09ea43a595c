import { InputError } from "../core/input-error.ts";
import { type Problem, preparer } from "../study/problem.ts";
import { featuresFor } from "../table/conform.ts";
import { type Dataset, gather } from "../table/dataset.ts";
import { DEFAULT_TEST_SHARE } from "../table/folds.ts";
import { type DatasetOptions, targetFor } from "../table/training.ts";
import { inFile, readTableFile } from "./files.ts";
import { datasetOptionsOf, overridesOf, type ReadFlags } from "./table-flags.ts";

export interface RowFlags extends ReadFlags, DatasetOptions {
  testShare?: number;
  test?: string;
  testLatest?: string;
  testGroups?: string;
  seed: number;
}

export interface Rows {
  train: Dataset;
  test: Dataset;
  warnings: string[];
}

/** The rows to train on and to test on, parted exactly as the app parts them. */
export async function readRows(file: string, flags: RowFlags): Promise<Rows> {
  const table = await readTableFile(file, overridesOf(flags));
  const prepared = preparer(table)({
    ...datasetOptionsOf(flags, table),
    testShare: flags.test === undefined ? (flags.testShare ?? DEFAULT_TEST_SHARE) : 0,
    seed: flags.seed,
    splitBy: splitByOf(flags),
  });
  const { train } = prepared;
  const warnings = [...table.warnings, ...prepared.warnings];
  if (flags.test === undefined) return { train, test: prepared.test, warnings };

  if (flags.testShare) warnings.push("--test-share had no effect: the test rows are those of --test.");
  const other = await readTestFile(flags.test, train, flags);
  return { train, test: other.test, warnings: [...warnings, ...other.warnings] };
}

function splitByOf({ testLatest, testGroups }: RowFlags): Problem["splitBy"] {
  if (testLatest !== undefined) return { kind: "time", column: testLatest };
  return testGroups === undefined ? undefined : { kind: "group", column: testGroups };
}

async function readTestFile(file: string, train: Dataset, flags: ReadFlags): Promise<Omit<Rows, "train">> {
  const like = {
    task: train.target.task,
    target: train.target.schema,
    classes: train.target.task === "classification" ? train.target.classes : [],
    columns: train.features.map((feature) => feature.schema),
  };
  const table = await readTableFile(file, { ...overridesOf(flags), like });
  return inFile(file, () => {
    const { target, tableRows, warnings } = targetFor(table, like);
    if (tableRows.length === 0) {
      throw new InputError(
        `No row has a value for "${like.target.name}" to score against. Use a labelled file.`,
      );
    }
    const features = featuresFor(table, like.columns).map(({ schema, values }) => ({
      schema,
      values: gather(values, tableRows),
    }));
    return {
      test: { rows: tableRows.length, features, target },
      warnings: [...table.warnings, ...warnings].map((warning) => `${file}: ${warning}`),
    };
  });
}
