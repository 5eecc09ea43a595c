import { strToU8 } from "fflate";
import { format } from "numfmt";
import { describe, expect, test, vi } from "vitest";
import { gridOf, readGrid } from "../../test-tables.ts";
import { readTable } from "../read.ts";
import { workbookOf } from "./test-workbook.ts";

const MARCH_1 = 45352;
const SECOND = 1 / 86_400;

/** A column of these cells, beside one that makes it a table. */
const bookOf = (cells, extras?) =>
  workbookOf({ S: [["x", "kind"], ...cells.map((cell, row) => [cell, "ab"[row % 2]])] }, extras);
const formatted = (format, values) => values.map((value) => ({ value, format }));
const columnOf = async (cells, extras?) => (await readTable(bookOf(cells, extras))).columns[0];
const cellsOf = (column) =>
  "values" in column ? [...column.values] : [...column.codes].map((code) => column.levels[code]);

describe("a formatted column is the same as in the CSV that Excel saves", () => {
  test.each([
    ["0.0%", 0.007, 0.071],
    ['0.0"%"', 1.5, 2.5],
    ["$#,##0.00", -1000.25, 333.5],
    ['_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_(@_)', -1000.25, 333.5],
    ["0.00\\ [$€-409]", 1.25, 1.5],
    ['0.0 "kg"', 50.5, 1.5],
    ["0.00E+00", 1250, 10],
    ["00000", 1002, 911],
    ["000\\-00\\-0000", 12345, 1],
    ['"No. "000', 1, 1],
    ['"Yes";;"No"', 0, 1],
    ["dddd", MARCH_1, 1],
    ["d-mmm-yyyy", MARCH_1, 9],
    ["[$-409]yyyy\\-mm\\-dd hh:mm;@", MARCH_1, 1.125],
    ["h:mm", 0.25, 600 * SECOND],
    ["hh:mm", MARCH_1, 1.125],
    ["h:mm:ss AM/PM", 0, 3601 * SECOND],
    ["[h]:mm:ss", 55, 1.25],
    ["mm:ss.0", 200 * SECOND, 7.5 * SECOND],
    ["[mm]:ss", 1200 * SECOND, 100 * SECOND],
  ])("in the format %s", async (code, first, step) => {
    const values = Array.from({ length: 20 }, (_, row) => Number((first + row * step).toPrecision(15)));
    const csv = ["x,kind", ...values.map((value, row) => `"${format(code, value)}",${"ab"[row % 2]}`)];
    const [ours, saved] = [
      await columnOf(formatted(code, values)),
      (await readTable(csv.join("\n"))).columns[0],
    ];
    expect([ours.type, ours.units, cellsOf(ours)]).toEqual([saved.type, saved.units, cellsOf(saved)]);
  });
});

test.each([
  ["no digit is rounded away", "0", [1.23456789012345, 2.125], [1.23456789012345, 2.125]],
  ["nor from a percentage", "0%", [0.07, 0.123456789012345], [7, 12.3456789012345]],
  ["nor from a padded number", "000", [1.5, 2.25], [1.5, 2.25]],
  ["nor from one in thousands", '#,##0,"K"', [1234, 56789], [1234, 56789]],
  ["nor a date's time", "yyyy-mm-dd", [25569.5, 25570], [43_200_000, 86_400_000]],
  ["an unquoted unit is no date", "0 kg", [1.5, 3], [1.5, 3]],
  ["minutes are not hours", "mm:ss", [200 * SECOND, 395 * SECOND], [200, 395]],
  ["hours are not minutes, or a date", "[h]:mm", [4.375, 60.5, -0.5], [378_000, 5_227_200, -43_200]],
  ["days and hours are a duration", 'd "days" h:mm', [1.5, 2], [129_600, 172_800]],
  ["a date needs no separators", "yyyymmdd", [MARCH_1, 25569], [Date.UTC(2024, 2), 0]],
  [
    "1900 was no leap year, and has no day 0",
    "d/m/yyyy",
    [59, 61, 0],
    [Date.UTC(1900, 1, 28), Date.UTC(1900, 2), Number.NaN],
  ],
])("%s", async (_, code, values, expected) => {
  expect(cellsOf(await columnOf(formatted(code, values)))).toEqual(expected);
});

test("percentages that were pasted as text are on the scale of the others", async () => {
  expect(cellsOf(await columnOf([...formatted("0%", [0.5, 1.25]), "76%"]))).toEqual([50, 125, 76]);
});

test("times in several formats are on one scale", async () => {
  const cells = [...formatted("mm:ss", [200 * SECOND]), ...formatted("h:mm", [0.125])];
  expect(cellsOf(await columnOf(cells))).toEqual([200, 10_800]);
});

test.each(["1", "true"])("date1904=%s moves dates, and not durations", async (flag) => {
  const settings = `<workbookPr date1904="${flag}"/>`;
  expect(cellsOf(await columnOf(formatted("d/m/yy", [0, 24107]), { settings }))).toEqual([
    Date.UTC(1904, 0),
    0,
  ]);
  expect(cellsOf(await columnOf(formatted("[h]:mm", [0.5, 2]), { settings }))).toEqual([43_200, 172_800]);
});

test("ISO cells are the same in any time zone", async () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  const read = async (format, ...texts) => cellsOf(await columnOf(texts.map((iso) => ({ iso, format }))));
  const noon = Date.UTC(2024, 2, 1, 12);
  expect(await read("d/m/yy h:mm", "2024-03-01T12:00:00", "2024-03-01T14:00:00+02:00")).toEqual([noon, noon]);
  expect(await read(undefined, "2024-03-01", "2024-03-01T12:00:00.250Z")).toEqual([
    Date.UTC(2024, 2),
    noon + 250,
  ]);
  expect(await read(undefined, "07:04:00", "T00:00:01")).toEqual([25_440, 1]);
  expect(await read("[h]:mm", "1900-01-01T06:00:00", "1899-12-31T01:00:00")).toEqual([108_000, 3600]);
  vi.unstubAllEnvs();
});

test("numbers, booleans and formulas' saved values are what they are, whatever the text cells suggest", async () => {
  const row = (text) => [{ value: 1.234, formula: "A2/3" }, true, text];
  const grid = await readGrid(workbookOf({ S: [["share", "ok", "typed"], row("1,25"), row("0,05")] }));
  expect(grid[1]).toEqual(["1.234", "TRUE", "1.25"]);
});

describe("formulas with no saved value", () => {
  const formulas = (...values) => values.map((value) => ({ value, formula: "1+1" }));
  const settings = '<calcPr fullCalcOnLoad="1"/>';

  test.each([
    ["that have none", formulas(undefined, undefined), {}],
    ["that have 0 until Excel works them out", formulas(0, 0), { settings }],
  ])("%s are named as the cause", async (_, cells, extras) => {
    const { columns, warnings } = await readTable(bookOf(cells, extras));
    expect(columns[0].whyEmpty).toBe("formulas with no saved value");
    expect(warnings).toEqual([expect.stringMatching(/"x".*formulas with no saved value.*save it/)]);
  });

  test("are named among values, and where there is nothing else", async () => {
    expect((await readTable(bookOf(formulas(1, undefined, 2)))).warnings.join()).toContain(
      "some cells are formulas",
    );
    await expect(readTable(workbookOf({ S: [["x"], formulas(undefined)] }))).rejects.toThrow(
      "no saved value",
    );
  });

  test("are not those that came to 0", async () => {
    expect(cellsOf(await columnOf(formulas(0, 0)))).toEqual([0, 0]);
    expect(cellsOf(await columnOf(formulas(0, 2), { settings }))).toEqual([0, 2]);
  });
});

test("the XML may be written in any of the ways that programs write it", async () => {
  const strings = `<?xml version="1.0"?><sst><si><r><t>k</t></r><r><rPr><b/></rPr><t>ind</t></r></si><si/>
    <si><t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></si></sst>`;
  const sheet = `<x:worksheet xmlns:x="main"><x:sheetData>
    <x:row><x:c t="inlineStr"><x:is><x:t>size</x:t></x:is></x:c><x:c t='s'><x:v>0</x:v></x:c></x:row>
    <x:row spans="1:2"><x:c>\n<x:v>1.50E+1</x:v>\n</x:c><x:c t="s" ><x:v>2</x:v></x:c></x:row>
    <!-- <row><c><v>7</v></c></row> -->
    <x:row><x:c s="0"/><x:c t="inlineStr"><x:is><x:t><![CDATA[a<b & c]]></x:t></x:is></x:c></x:row>
    <x:row><x:c t="e" r="A9"><x:v>#N/A</x:v></x:c><x:c t="str" r="B9"><x:f>A1&gt;0</x:f><x:v>&quot;R&amp;D_x0021_&#x1F333;</x:v></x:c></x:row>
    </x:sheetData><x:extLst><xm:f>A1</xm:f></x:extLst></x:worksheet>\n`;
  const parts = { "xl/sharedStrings.xml": strToU8(strings), "xl/worksheets/sheet1.xml": strToU8(sheet) };
  expect(gridOf(await readTable(workbookOf({ S: [] }, { parts })))).toEqual([
    ["size", "kind"],
    ["15", "東京"],
    ["", "a<b & c"],
    ["", '"R&D!🌳'],
  ]);
});
