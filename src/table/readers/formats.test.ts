import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { predictFile } from "../../export/predict-file.ts";
import { fit, InputError } from "../../index.ts";
import { gridOf } from "../test-tables.ts";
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
