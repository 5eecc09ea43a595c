import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { strToU8 } from "fflate";
import { parquetOf, workbookOf } from "../src/table/readers/test-files.ts";

const LONG = "x".repeat(30_000);
const sharing = Array.from(
  { length: 20_000 },
  (_, row) => `<row r="${row + 1}"><c r="A${row + 1}" t="s"><v>0</v></c></row>`,
);
const flags = new Array(2_600_000).fill(true);

const FILES: [name: string, limit: string, make: () => Uint8Array][] = [
  [
    "a sheet of 600 MB",
    "512 MB",
    () => workbookOf({ S: [] }, { parts: { "xl/worksheets/sheet1.xml": new Uint8Array(600e6).fill(32) } }),
  ],
  [
    "a sheet that repeats one long text",
    "512 MB",
    () =>
      workbookOf(
        { S: sharing.join("") },
        { parts: { "xl/sharedStrings.xml": strToU8(`<sst><si><t>${LONG}</t></si></sst>`) } },
      ),
  ],
  [
    "a sheet of 5,000 names over a long column",
    "50 million cells",
    () => workbookOf({ S: [new Array(5000).fill("x"), ...new Array(200_000).fill([1])] }),
  ],
  [
    "Parquet of 52 million cells",
    "50 million cells",
    () =>
      parquetOf(
        Array.from({ length: 20 }, (_, place) => ({ name: `x${place}`, type: "BOOLEAN", data: flags })),
        1e6,
      ),
  ],
  [
    "Parquet that repeats one long text",
    "512 MB",
    () => parquetOf([{ name: "x", type: "STRING", data: new Array(20_000).fill(LONG) }], 1e6),
  ],
];

for (const [name, limit, make] of FILES) {
  test(`${name} is refused within 1 GB`, () => {
    const path = test.info().outputPath("large");
    writeFileSync(path, make());
    const { status, stderr } = spawnSync(
      "bash",
      ["-c", 'ulimit -d 1048576; node lib/cli.js inspect "$0"', path],
      { encoding: "utf8", timeout: 30_000 },
    );
    expect(stderr).toContain(limit);
    expect(status).toBe(2);
  });
}
