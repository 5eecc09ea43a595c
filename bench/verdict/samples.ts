// Small tables cut from the public ones of `train`, each with the rest of its rows to be scored on.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { sampleIndices, seededRandom } from "../../src/core/random.ts";
import { prepareRequest, type StudyRequest } from "../../src/study/problem/request.ts";
import { TestFile } from "../../src/study/problem/test-file.ts";
import { allRows, type ClassTarget, type Dataset, gather } from "../../src/table/dataset.ts";
import { readTable } from "../../src/table/readers/read.ts";
import type { Table } from "../../src/table/table.ts";
import { toRegression } from "../accuracy/regression-table.ts";
import { seedOf } from "../accuracy/tables.ts";
import { DATA_FOLDER } from "../data-folder.ts";

const RANKINGS = {
  ranking: { goal: "ranking" },
  share: { flagShare: 0.1 },
  recall: { minRecall: 0.9 },
} as const;

/** What is asked of a table. `default` is accuracy, or balanced accuracy where a class is rare. */
export type Question = "accuracy" | "default" | "number" | keyof typeof RANKINGS;

export interface Sample {
  name: string;
  table: Table;
  fresh: TestFile;
  request: StudyRequest;
}

const FEWEST_FRESH_ROWS = 250;

/** One sample of so many rows from every n-th table that has enough, and that the question suits. */
export async function* samplesOf(
  question: Question,
  { rows, draw, every }: { rows: number; draw: number; every: number },
): AsyncGenerator<Sample> {
  const folder = join(DATA_FOLDER, "train");
  let suited = 0;
  for (const file of (await readdir(folder)).sort()) {
    const name = file.replace(".csv.gz", "");
    const whole = await readTable(await readFile(join(folder, file)));
    const request = whole.rows >= rows + FEWEST_FRESH_ROWS && requestFor(question, name, whole);
    if (!request || suited++ % every > 0) continue;
    const taken = sampleIndices(seededRandom(seedOf(name, draw)), whole.rows, rows);
    const isTaken = new Set(taken);
    const others = allRows(whole.rows).filter((row) => !isTaken.has(row));
    yield { name, table: rowsOf(whole, taken), fresh: new TestFile(name, rowsOf(whole, others)), request };
  }
}

function requestFor(question: Question, name: string, table: Table): StudyRequest | undefined {
  const request: StudyRequest = { target: "target", task: "classification", inComparison: true };
  if (question === "default") return request;
  if (question === "accuracy") return { ...request, goal: question };
  const data = prepareRequest(table, request).data as Dataset<ClassTarget>;
  if (question !== "number")
    return data.target.classes.length === 2 ? { ...request, ...RANKINGS[question] } : undefined;
  const target = toRegression({ name, data })?.data.target.schema.name;
  return target === undefined ? undefined : { ...request, target, task: "regression" };
}

function rowsOf(table: Table, rows: Int32Array): Table {
  const columns = table.columns.map((column) =>
    "values" in column
      ? { ...column, values: gather(column.values, rows) }
      : { ...column, codes: rows.map((row) => column.codes[row]) },
  );
  return { ...table, rows: rows.length, columns };
}
