import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { predictFile } from "../../export/predict-file.ts";
import { fit, InputError } from "../../index.ts";
import { gridOf, readGrid } from "../test-tables.ts";
import { readTable } from "./read.ts";
import { parquetOf, workbookOf } from "./test-files.ts";

const plants = Array.from({ length: 12 }, (_, row) => [1.125 + row, row < 6 ? "short" : "tall"]);
const book = workbookOf({
  About: [
    ["Author", "Field team"],
    ["Year", 2024],
  ],
  Empty: [],
  Q3: [["Plant survey"], [], [null, "height", "kind"], ...repeated(plants).map((cells) => [null, ...cells])],
  Q4: [
    ["kind", "height"],
    ["short", 2],
    ["tall", 11],
  ],
});
function repeated(rows) {
  return [...rows, ...rows];
}

describe("a workbook", () => {
  test("gives its first table, under its titles, and names the other sheets", async () => {
    const table = await readTable(book);
    expect(table).toMatchObject({
      format: "xlsx",
      sheet: "Q3",
      sheets: ["About", "Q3", "Q4"],
      headerLine: 3,
      rows: 24,
    });
    expect(gridOf(table).slice(0, 2)).toEqual([
      ["height", "kind"],
      ["1.125", "short"],
    ]);
    expect(table.warnings[0]).toContain('"About" and "Q4"');
  });

  test("gives the sheet that is asked for, or lists those that it has", async () => {
    expect((await readTable(gzipSync(book), { sheet: "q4" })).rows).toBe(2);
    await expect(readTable(book, { sheet: "Q5" })).rejects.toThrow('has "About", "Q3" and "Q4"');
    expect((await readTable("a,b\n1,2", { sheet: "Q3" })).warnings).toEqual([
      '"sheet" had no effect on a CSV file.',
    ]);
  });

  test("has real dates, times, booleans and formulas' saved values, whatever its text cells suggest", async () => {
    const row = (day, text) => [
      { value: day, format: "date" },
      { value: day + 0.4375, format: "instant" },
      { value: 1 / 3, format: "time" },
      { value: 1.234, formula: "A2/3" },
      true,
      text,
    ];
    const grid = await readGrid(
      workbookOf({
        S: [["day", "seen", "took", "share", "ok", "typed"], row(45352, "1,25"), row(45353, "0,05")],
      }),
    );
    expect(grid[1]).toEqual(["2024-03-01", "2024-03-01T10:30:00Z", "8:00:00", "1.234", "TRUE", "1.25"]);
  });

  test.each([
    ["cut short", book.subarray(0, 900)],
    ["damaged", workbookOf({ S: '<row r="1"><c r="A1" t="s"><v>7</v></c></row>' })],
    ["password", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, 0, 0)],
    ["zip archive, not", zipSync({ "a.csv": strToU8("a,b") })],
    ["empty", workbookOf({ S: [] })],
    ["5,000 columns", workbookOf({ S: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' })],
    ["50 million cells", workbookOf({ S: '<row r="1048576"><c r="CZ1048576"><v>1</v></c></row>' })],
  ])("is refused with the words %s", async (words, bytes) => {
    await expect(readTable(bytes)).rejects.toEqual(
      expect.toSatisfy((error) => error instanceof InputError && error.message.includes(words)),
    );
  });
});

const parquet = parquetOf(
  [
    { name: "height", data: [1.5, null, 9], type: "DOUBLE" },
    { name: "count", data: [1n, 2n, 3n], type: "INT64" },
    { name: "account", data: [9007199254740993n, 2n, 3n], type: "INT64" },
    { name: "zip", data: ["10115", "20095", "10115"], type: "STRING" },
    { name: "ok", data: [true, false, null], type: "BOOLEAN" },
    { name: "seen", data: [new Date(0), new Date(1500), null], type: "TIMESTAMP" },
    { name: "tags", data: [["a"], [], ["b"]], type: "JSON" },
  ],
  2,
);

describe("a Parquet file", () => {
  test("keeps its own types, and leaves out a nested column with a note", async () => {
    const table = await readTable(parquet);
    expect(table.columns.map(({ type }) => type).join()).toBe(
      "number,number,category,category,category,date",
    );
    expect(gridOf(table).slice(1, 3)).toEqual([
      ["1.5", "1", "9007199254740993", "10115", "true", "1970-01-01"],
      ["", "2", "2", "20095", "false", "1970-01-01T00:00:01.500Z"],
    ]);
    expect(table.warnings).toEqual([expect.stringContaining('Left out "tags"')]);
  });

  test("takes a type in place of its own", async () => {
    const { columns } = await readTable(parquet, { types: { count: "category", zip: "number" } });
    expect([columns[1].levels, columns[3].values[0]]).toEqual([["1", "2", "3"], 10115]);
  });

  test.each([
    ["cut short", parquet.subarray(0, 200)],
    ["encrypted", Buffer.concat([parquet.subarray(0, -4), Buffer.from("PARE")])],
  ])("is refused if %s", (words, bytes) => expect(readTable(bytes)).rejects.toThrow(words));
});

test("either gives a table or an InputError, whichever byte is changed", async () => {
  for (const bytes of [book, parquet]) {
    for (let at = 4; at < bytes.length; at += 7) {
      const outcome = await readTable(bytes.with(at, bytes[at] ^ 0x55)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
      else expect(outcome.columns.length).toBeGreaterThan(0);
    }
  }
});

test("either can be predicted, and comes back with its cells", async () => {
  const tree = await fit(await readTable(book), { learner: "cart" });
  const lines = async (bytes, options?) => {
    const { csv } = await predictFile(tree, bytes, {
      keep: ({ columns }) => columns.slice(0, 2),
      ...options,
    });
    return (await Readable.from(csv).toArray()).join("").trim().split("\n");
  };
  expect(await lines(book, { sheet: "Q4" })).toEqual([
    "prediction,p(short),p(tall),kind,height",
    "short,1,0,short,2",
    "tall,0,1,tall,11",
  ]);
  expect((await lines(parquet)).at(-1)).toBe("tall,0,1,9,3");
});

test("a picture is named even where it is damaged", async () => {
  const png = Buffer.from(`\x89PNG\r\n\x1a\n\0\0\0\r${"\0".repeat(200)}`, "latin1");
  await expect(readTable(png)).rejects.toThrow("a PNG file");
});
