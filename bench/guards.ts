// Lists every table on which a guard acts, and why: npx tsx bench/guards.ts [FOLDER...]
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../src/core/input-error.ts";
import { readTable } from "../src/table/readers/read.ts";
import { toDataset } from "../src/table/training.ts";
import { DATA_FOLDER } from "./data-folder.ts";

const folders = process.argv.length > 2 ? process.argv.slice(2) : [join(DATA_FOLDER, "train")];
let [tables, guarded] = [0, 0];
for (const folder of folders) {
  for (const file of (await readdir(folder)).filter((name) => /\.(csv|gz|xlsx|parquet)$/.test(name))) {
    try {
      const { guards, leaks } = toDataset(await readTable(await readFile(join(folder, file))));
      tables++;
      if (guards.length > 0) guarded++;
      for (const { kind, text } of guards) console.log([file, kind, text].join("\t"));
      for (const column of leaks) console.log([file, "caution", `"${column}" stays a feature.`].join("\t"));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(`${file} was refused: ${error.message}`);
    }
  }
}
console.log(`A guard acts on ${guarded} of ${tables} tables.`);
