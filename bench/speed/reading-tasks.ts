import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { readTable } from "../../src/table/readers/read.ts";
import type { Task } from "./case.ts";

// Both start from the file's bytes in memory, and end holding the whole table.

export const copse: Task<string> = async (path) => {
  const bytes = readFileSync(path);
  return async () => `${(await readTable(bytes)).rows} rows`;
};

export const papaparse: Task<string> = async (path) => {
  const bytes = readFileSync(path);
  return async () => `${Papa.parse(bytes.toString()).data.length - 1} rows`;
};
