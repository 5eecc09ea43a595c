import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ClassTarget, Dataset, Target } from "../../src/table/dataset.ts";
import { readTable } from "../../src/table/readers/read.ts";
import { toDataset } from "../../src/table/training.ts";

export interface NamedTable<T extends Target = ClassTarget> {
  name: string;
  data: Dataset<T>;
}

/** A seed that depends on a table's name, and not on which other tables are run. */
export function seedOf(name: string, draw = 0): number {
  return [...name].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, draw);
}

const CSV_ENDING = /\.[ct]sv(\.gz)?$/i;

/** Every CSV in a folder, by name, with its last column as the class. `every` takes each n-th file only. */
export async function* tablesIn(folder: string, every = 1): AsyncGenerator<NamedTable> {
  const files = (await readdir(folder)).filter((file) => CSV_ENDING.test(file)).sort();
  if (files.length === 0) throw new Error(`There are no CSV files in ${folder}.`);
  for (const file of files.filter((_, index) => index % every === 0)) {
    const table = await readTable(await readFile(join(folder, file)));
    const include = table.columns.map((column) => column.name);
    const target = include.pop();
    const { data } = toDataset(table, { target, include, task: "classification", copies: "apart" });
    yield { name: file.replace(CSV_ENDING, ""), data: data as Dataset<ClassTarget> };
  }
}
