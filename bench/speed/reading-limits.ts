// npx tsx bench/speed/reading-limits.ts
// Opens small files that could take any amount of time or memory, each in a process that is capped at 1 GB.
// Prints a Markdown table, and fails if one takes more than three seconds of processor time. Linux only.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { strToU8, zipSync } from "fflate";
import { hold } from "../../src/app/store/project.ts";
import { workbookOf } from "../../src/table/readers/workbook/test-workbook.ts";
import { writeScratch } from "./data.ts";
import type { Timings } from "./measure.ts";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const TASKS = new URL("reading-tasks.ts", import.meta.url).href;
const CAP_KB = 2 ** 20;
const MOST_CPU_MS = 3000;
const SHEET = "xl/worksheets/sheet1.xml";

const times = <Item>(count: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => item(index));
const table = times(
  30,
  (row) => `<row>${times(40, (place) => `<c><v>${row * place}</v></c>`).join("")}</row>`,
).join("");
const farCell = (address: string): string =>
  `<row><c r="${address}" t="str"><v>a note, far from the table</v></c></row>`;
const filled = (bytes: number, text: string): Uint8Array => Buffer.alloc(bytes, text);

async function projectOf(table: Uint8Array, manifest?: Uint8Array): Promise<Uint8Array> {
  const { name, fingerprint } = await hold("t.csv", new Blob([table as BlobPart]));
  const work = { format: 1, file: { name, fingerprint }, settings: {}, trees: [] };
  return zipSync({ "project.json": manifest ?? strToU8(JSON.stringify(work)), table }, { level: 1 });
}

const WORKBOOKS: Record<string, () => Uint8Array> = {
  "An empty row numbered 900,000,000": () => workbookOf({ S: `${table}<row r="900000000"/>` }),
  "A cell in that row": () => workbookOf({ S: table + farCell("A900000000") }),
  "A note a million rows under the table": () => workbookOf({ S: table + farCell("A1048576") }),
  "A note in the sheet's last cell": () => workbookOf({ S: table + farCell("XFD1048576") }),
  "200 other sheets, each with such a note": () =>
    workbookOf({
      S: table,
      ...Object.fromEntries(times(200, (index) => [`N${index}`, farCell("XFD1048576")])),
    }),
  "A merge of the whole sheet": () => workbookOf({ S: { rows: table, merges: ["A2:XFD1048576"] } }),
  "A sheet of 600 MB": () => workbookOf({ S: [] }, { parts: { [SHEET]: filled(600e6, "<row/>") } }),
  "Another sheet of 600 MB": () =>
    workbookOf({ Big: [], S: table }, { parts: { [SHEET]: filled(600e6, "<row/>") } }),
  "A sheet of 500 MB of spaces": () => workbookOf({ S: [] }, { parts: { [SHEET]: filled(500e6, " ") } }),
  "One long text in 20,000 cells": () =>
    workbookOf(
      { S: '<row><c t="s"><v>0</v></c></row>'.repeat(20_000) },
      { parts: { "xl/sharedStrings.xml": strToU8(`<sst><si><t>${"x".repeat(30_000)}</t></si></sst>`) } },
    ),
};
const PROJECTS: Record<string, () => Promise<Uint8Array>> = {
  "A project with a table of 600 MB": () => projectOf(filled(600e6, "1,2\n")),
  "A project with 250 MB of spaces for settings": () => projectOf(filled(8, "1,2\n"), filled(250e6, " ")),
};

console.log("| File | Size | CPU time | Peak MB | Outcome |\n| --- | --- | --- | --- | --- |");
for (const [task, files] of Object.entries({ tableOrRefusal: WORKBOOKS, projectOrRefusal: PROJECTS })) {
  for (const [name, make] of Object.entries(files)) {
    const bytes = await make();
    const path = JSON.stringify(writeScratch("limits.zip", bytes));
    const node = [process.execPath, "--import", "tsx", "time-task.ts", TASKS, task, path, "1"];
    const printed = execFileSync("bash", ["-c", `ulimit -d ${CAP_KB}; exec "$@"`, "-", ...node], {
      cwd: HERE,
    });
    const { cpuMs, peakMb, outcome }: Timings = JSON.parse(String(printed));
    const figures = [
      `${Math.round(bytes.length / 1000)} KB`,
      `${(cpuMs[0] / 1000).toFixed(2)} s`,
      peakMb.toFixed(0),
    ];
    console.log(`| ${[name, ...figures, outcome].join(" | ")} |`);
    if (cpuMs[0] > MOST_CPU_MS) process.exitCode = 1;
  }
}
