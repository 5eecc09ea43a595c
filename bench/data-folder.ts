import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Dataset, Task } from "../src/table/dataset.ts";
import { readTable } from "../src/table/readers/read.ts";
import { toDataset } from "../src/table/training.ts";

/** The public data sets, which are not ours to redistribute. `COPSE_DATA` says where they are. */
export const DATA_FOLDER =
  process.env.COPSE_DATA ?? fileURLToPath(new URL("../../shared/data", import.meta.url));

/** Reads a set by a name such as "tao/letter", with every column that is not its target as a feature, and no guards. */
export async function readSet<T extends Task>(
  name: string,
  task: T,
): Promise<Dataset<Extract<Dataset["target"], { task: T }>>> {
  const table = await readTable(await readFile(join(DATA_FOLDER, `${name}.csv.gz`)));
  const include = table.columns.map((column) => column.name).filter((column) => column !== "target");
  return toDataset(table, { target: "target", task, include, copies: "apart" }).data as Dataset<
    Extract<Dataset["target"], { task: T }>
  >;
}
