import { readFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { allRows } from "../../src/table/dataset.ts";
import { countClasses } from "../../src/tree/assemble.ts";
import type { NamedTable } from "../accuracy/tables.ts";
import { DATA_FOLDER, readSet } from "../data-folder.ts";

export interface RareClassTable extends NamedTable {
  /** The rarer class's index. */
  rare: number;
}

const RARE_SHARE = 0.2;

/** The two-class tables of `train` whose rarer class is under 20%, by name. `every` takes each n-th only. */
export async function rareClassTables(every = 1): Promise<RareClassTable[]> {
  const manifest = await readFile(join(DATA_FOLDER, "manifest.csv"), "utf8");
  const tables: RareClassTable[] = [];
  for (const { group, name, classes } of Papa.parse<Record<string, string>>(manifest, { header: true })
    .data) {
    if (group !== "train" || classes !== "2") continue;
    const data = await readSet(`train/${name}`, "classification");
    const counts = countClasses(data.target, allRows(data.rows));
    const rare = Number(counts[1] < counts[0]);
    if (counts[rare] < RARE_SHARE * data.rows) tables.push({ name, data, rare });
  }
  return tables.filter((_, index) => index % every === 0);
}

/** The same table, where missing a row of the rarer class costs as much as `missCost` false alarms. */
export function withMissCost(table: RareClassTable, missCost: number): RareClassTable {
  const { data, rare } = table;
  const costs = data.target.classes.map((_, label) => (label === rare ? missCost : 1));
  return { ...table, data: { ...data, target: { ...data.target, costs } } };
}
