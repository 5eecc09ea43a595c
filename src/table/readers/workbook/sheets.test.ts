import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { fit, InputError } from "../../../index.ts";
import { gridOf, readGrid } from "../../test-tables.ts";
import { readTable } from "../read.ts";
import { workbookOf } from "./test-workbook.ts";

const NAMES = ["site", "height", "width", "kind"];
const plants = (count = 24) =>
  Array.from({ length: count }, (_, row) => [
    `s${row % 3}`,
    1.125 + row,
    40 - (row % 7),
    row < 12 ? "short" : "tall",
  ]);
const TABLE = [NAMES, ...plants()];
const GRID = TABLE.map((cells) => cells.map(String));

/** A copy with more cells, each given by its row and column from 0. */
function withCells(rows, ...cells) {
  const copy = rows.map((row) => [...row]);
  for (const [row, place, cell] of cells) {
    while (copy.length <= row) copy.push([]);
    while (copy[row].length < place) copy[row].push(null);
    copy[row][place] = cell;
  }
  return copy;
}
const read = (rows, merges?, options?) => readTable(workbookOf({ S: { rows, merges } }), options);
const namesOf = ({ columns }) => columns.map(({ name }) => name);
const farCell = (address) => `<row><c r="${address}" t="str"><v>a note, far from all else</v></c></row>`;

describe("the sheet", () => {
  const book = workbookOf({
    Old: { rows: [["age", "kind"], ...plants().map((cells) => cells.slice(2))], isHidden: true },
    About: [
      ["Author", "Field team"],
      ["Year", 2024],
    ],
    Empty: [],
    Q3: [["Plant survey"], [], ...TABLE.map((cells) => [null, ...cells])],
    Q4: TABLE.slice(0, 3),
  });

  test("is the first visible table, read under its titles, and the others are named", async () => {
    const table = await readTable(book);
    expect(table).toMatchObject({
      format: "xlsx",
      sheet: "Q3",
      sheets: ["About", "Q3", "Q4"],
      headerLine: 3,
    });
    expect(gridOf(table)).toEqual(GRID);
    expect(table.warnings[0]).toContain('"About" and "Q4"');
  });

  test("is the one that is asked for, even if hidden, or those that there are are listed", async () => {
    expect((await readTable(gzipSync(book), { sheet: "q4" })).rows).toBe(2);
    expect((await readTable(book, { sheet: "Old" })).sheets).toEqual(["Old", "About", "Q3", "Q4"]);
    await expect(readTable(book, { sheet: "Q5" })).rejects.toThrow('has "Old", "About", "Q3" and "Q4"');
    expect((await readTable("a,b\n1,2", { sheet: "Q3" })).warnings).toEqual([
      '"sheet" had no effect on a CSV file.',
    ]);
  });

  test("is a hidden one only for a tree whose columns no other has", async () => {
    const sheetFor = async (sheet) =>
      (await readTable(book, { like: await fit(await readTable(book, { sheet }), { learner: "cart" }) }))
        .sheet;
    expect([await sheetFor("Old"), await sheetFor("Q3")]).toEqual(["Old", "Q3"]);
  });

  test.each([
    ["a far cell", farCell("XFD1048576")],
    ["a row past the last", farCell("A900000000")],
    ["a text that is absent", '<row><c t="s"><v>7</v></c></row>'],
  ])("is read although another has %s", async (_, Other) => {
    expect(await readGrid(workbookOf({ S: TABLE, Other }))).toEqual(GRID);
  });
});

describe("merged cells", () => {
  test("fill their range in the body, but for a subtotal's row", async () => {
    const rows = [
      NAMES,
      ["a", 1, 2, "x"],
      [null, 3, null, "y"],
      [null, "Subtotal", 5],
      ["b", 7, 4, "x"],
      ...plants(),
    ];
    expect(gridOf(await read(rows, ["A2:A4", "B3:C3"])).slice(1, 4)).toEqual([
      ["a", "1", "2", "x"],
      ["a", "3", "3", "y"],
      ["b", "7", "4", "x"],
    ]);
  });

  test.each([
    [
      "numbers",
      [
        ["site", "Size", null, "kind"],
        [null, 2022, 2023],
      ],
      ["A1:A2", "B1:C1", "D1:D2"],
      ["site", "Size 2022", "Size 2023", "kind"],
    ],
    ["names that say enough", [[null, "Size"], NAMES], ["B1:C1"], NAMES],
    [
      "other groups",
      [["Survey"], [null, "Leaf"], [null, "Size", null, "Sort"], ["site", 1, 2, "kind"]],
      ["A1:D1", "B2:D2", "B3:C3"],
      ["site", "Leaf Size 1", "Leaf Size 2", "kind"],
    ],
    ["data", [["site", "size", null, "kind"]], ["B1:C1"], ["site", "size", "size (2)", "kind"]],
  ])("name the columns where they stand over %s", async (_, header, merges, names) => {
    const table = await read([...header, ...plants()], merges);
    expect(gridOf(table)).toEqual([names, ...GRID.slice(1)]);
    expect(gridOf(await read([...header, ...plants()], merges, { headerLine: table.headerLine }))[0]).toEqual(
      names,
    );
  });

  test("leave a title, a total and a footnote what they are", async () => {
    const total = ["Total", null, plants().reduce((sum, cells) => sum + cells[2], 0)];
    const rows = [["Survey"], ["By:", "Ann Lee"], [], ...TABLE, total, ["Source: a walk in the woods"]];
    expect(gridOf(await read(rows, ["A1:D1", "B2:D2", "A29:B29", "A30:D30"]))).toEqual(GRID);
  });

  test("cost nothing where there are no cells", async () => {
    const table = await read(withCells(TABLE, [24, 3, "last"]), ["D25:XFD1048576"]);
    expect([table.rows, namesOf(table)]).toEqual([24, NAMES]);
  });
});

describe("beside the table", () => {
  const list = Array.from({ length: 90 }, (_, row) => [row, 5, `item ${row}`]);

  test.each([
    [
      "sums",
      TABLE,
      [
        [1, 5, "Mean"],
        [1, 6, 12.5],
        [2, 5, "Most"],
        [2, 6, 24],
      ],
    ],
    [
      "notes under a heading",
      TABLE,
      [
        [0, 5, "Notes"],
        [1, 5, "Checked"],
        [2, 5, "Twice"],
      ],
    ],
    [
      "remarks after their rows",
      TABLE,
      [
        [3, 4, "check"],
        [20, 4, "odd"],
      ],
    ],
    ["a longer list", TABLE, list],
    ["a note on its left", TABLE.map((cells) => [null, null, ...cells]), [[4, 0, "see here"]]],
    ["a cell in the last column", TABLE, [[4, 16_383, "x"]]],
  ])("%s: left out, with a word", async (_, rows, cells) => {
    const table = await read(withCells(rows, ...cells));
    expect(gridOf(table)).toEqual(GRID);
    expect(table.warnings).toEqual([expect.stringContaining("notes beside the table")]);
  });

  test.each([
    ["is full", TABLE.map((_, row) => [row, 5, row ? row % 5 : "died"])],
    ["has a mark here and there", [[0, 5, "died"], ...[2, 9, 15, 23].map((row) => [row, 5, "x"])]],
    [
      "is next to it, however bare",
      [
        [0, 4, "died"],
        [2, 4, "x"],
      ],
    ],
  ])("a named column is kept if it %s", async (_, cells) => {
    expect(namesOf(await read(withCells(TABLE, ...cells)))).toContain("died");
  });

  test("so is one that a tree needs", async () => {
    const like = {
      columns: [{ name: "died", type: "category" }],
      target: { name: "kind", type: "category" },
    };
    expect(namesOf(await read(withCells(TABLE, [0, 5, "died"]), [], { like }))).toContain("died");
  });
});

test.each([
  ["an empty row far below", '<row r="900000000"/>'],
  ["a note in its last cell", farCell("XFD1048576")],
])("a sheet with %s is read", async (_, far) => {
  const path = "xl/worksheets/sheet1.xml";
  const xml = new TextDecoder().decode(unzipSync(workbookOf({ S: TABLE }))[path]);
  const parts = { [path]: strToU8(xml.replace("</sheetData>", `${far}$&`)) };
  expect(await readGrid(workbookOf({ S: [] }, { parts }))).toEqual(GRID);
});

test("a changed digit is refused, wherever in the sheet it is", async () => {
  const book = Buffer.from(zipSync(unzipSync(workbookOf({ S: [NAMES, ...plants(2000)] })), { level: 0 }));
  for (const at of [book.indexOf("1.125"), book.lastIndexOf("0.125")])
    await expect(readTable(book.with(at, book[at] ^ 1))).rejects.toThrow("does not match its checksum");
});

test.each([
  ["cut short", workbookOf({ S: TABLE }).subarray(0, 900)],
  ["damaged", workbookOf({ S: '<row r="1"><c r="A1" t="s"><v>7</v></c></row>' })],
  ["closing tag mismatch", workbookOf({ S: "<row><c><v>7</v></row>" })],
  [
    "end of file",
    workbookOf({ S: [] }, { parts: { "xl/worksheets/sheet1.xml": strToU8("<worksheet><sheetData>") } }),
  ],
  ["numbered 900000000", workbookOf({ S: farCell("A900000000") })],
  ["overlap", workbookOf({ S: { rows: TABLE, merges: new Array(3).fill("A1:D25") } })],
  ["password", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, 0, 0)],
  ["zip archive, not", zipSync({ "a.csv": strToU8("a,b") })],
  ["empty", workbookOf({ S: [] })],
  ["5,000 columns", workbookOf({ S: farCell("XFD1048576") })],
  ["50 million cells", workbookOf({ S: [new Array(5000).fill(1), ...new Array(10_001).fill([1])] })],
])("a workbook is refused with the words %s", async (words, bytes) => {
  await expect(readTable(bytes)).rejects.toEqual(
    expect.toSatisfy((error) => error instanceof InputError && error.message.includes(words)),
  );
});
