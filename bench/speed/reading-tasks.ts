import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { unpackProject } from "../../src/app/saved/project-file.ts";
import { InputError } from "../../src/core/input-error.ts";
import { gaussian, seededRandom } from "../../src/core/random.ts";
import { rowsInUse } from "../../src/study/problem/rows-in-use.ts";
import { filterOf, withFormulas } from "../../src/table/formula/derive.ts";
import { readTable } from "../../src/table/readers/read.ts";
import { takeRows } from "../../src/table/take-rows.ts";
import { parsePlainNumber } from "../../src/table/values/plain-number.ts";
import type { Task } from "./case.ts";

// Both start from the file's bytes in memory, and end holding the whole table.

export const copse: Task<string> = async (path) => {
  const bytes = readFileSync(path);
  return async () => `${(await readTable(bytes)).rows} rows`;
};

/** Computes a formula, and copies out the rows that pass a filter, as `where` and `derive` do. */
export const filterAndFormula: Task<string> = async (path) => {
  const file = await readTable(readFileSync(path));
  return async () => {
    const table = withFormulas(file, { per_visit: "x1 / x2" });
    const filter = filterOf(table, 'year(x0) >= 2023 and x3 in ("north", "east")');
    return `${takeRows(table, rowsInUse(table, filter).rows).rows} rows`;
  };
};

export const papaparse: Task<string> = async (path) => {
  const bytes = readFileSync(path);
  return async () => `${Papa.parse(bytes.toString()).data.length - 1} rows`;
};

export const tableOrRefusal: Task<string> = async (path) => {
  const read = await copse(path);
  return () => read().catch(refusal);
};

export const projectOrRefusal: Task<string> = async (path) => {
  const archive = new Blob([readFileSync(path)]);
  return () => unpackProject(archive).then(() => "Unpacked", refusal);
};

function refusal(error: unknown): string {
  if (error instanceof InputError) return `Refused: ${error.message}`;
  throw error;
}

const CELLS = 5_000_000;

/** `Number` is spared the checks that it would need, since it takes "", "007" and "0x1F". */
export const numbers: Task<{ parser: "plain" | "Number"; digits: number }> = async ({ parser, digits }) => {
  const random = seededRandom(0);
  const cells = Array.from({ length: CELLS }, () => gaussian(random).toFixed(digits - 1))
    .join()
    .split(",");
  const parse = parser === "Number" ? Number : (cell: string) => parsePlainNumber(cell, ".".charCodeAt(0));
  return async () => `sum ${cells.reduce((sum, cell) => sum + parse(cell), 0).toFixed(2)}`;
};
