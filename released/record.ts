// npx tsx released/record.ts BUILT_CHECKOUT released/fixtures/COMMIT MODEL.onnx
// Has a release make the things that users keep, and writes them down with what they meant to it.
// MODEL.onnx stands for a user's own model. The release must accept it, and it is referred to, not copied.
// It needs Python, with pandas, pyarrow and openpyxl.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { recordPage } from "./record-page.ts";
import { recordProgram } from "./record-program.ts";
import { recordReadings } from "./record-readings.ts";
import { loansCsv } from "./tables.ts";

const [release, folder, model] = process.argv.slice(2).map((path) => resolve(path));
const write = (name: string, value: unknown): void =>
  writeFileSync(join(folder, name), `${JSON.stringify(value)}\n`);

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "loans.csv"), loansCsv());
write("program.json", await recordProgram(release, folder));
execFileSync("python3", [join(import.meta.dirname, "awkward_files.py"), join(folder, "awkward")]);
const readings = await recordReadings(release, join(folder, "awkward"));
writeFileSync(join(folder, "readings.json.gz"), gzipSync(JSON.stringify(readings)));
write("page.json", await recordPage(release, folder, relative(folder, model)));
