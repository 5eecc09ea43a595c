import { expect, test } from "vitest";
import { featuresFor } from "../../conform.ts";
import { readTable } from "../read.ts";
import { withFormerSheet } from "./former-sheet.ts";
import { workbookOf } from "./test-workbook.ts";

const DAY = 86_400_000;
const NUMBER = { type: "number" };
const DATE = { type: "date" };
const formatted = (format, ...values) => values.map((value) => ({ value, format }));

/** What a tree of an earlier release gets for a column, whether or not the table is read for it. */
async function givenTo(schema, book) {
  const like = { columns: [schema], target: { name: "kind", type: "category" } };
  const [given, same] = await Promise.all(
    [{}, { like }].map(async (options) => {
      const [feature] = featuresFor(await readTable(book, options), [schema]);
      return [...feature.values].map((value) => feature.schema.levels?.[value] ?? value);
    }),
  );
  expect(same).toEqual(given);
  return given;
}
const bookOf = (cells, settings?) =>
  workbookOf({ S: [["x", "kind"], ...cells.map((cell, row) => [cell, "ab"[row % 2]])] }, { settings });

// The expected values are those that release 6e43076 read.
test.each([
  ["percentages", formatted("0%", 0.125, 0.5), NUMBER, [0.125, 0.5]],
  [
    "percentages among text",
    [...formatted("0%", 0.125, 0.5), "76%"],
    { ...NUMBER, units: ["%"] },
    [0.125, 0.5, 76],
  ],
  ["compact dates", formatted("yyyymmdd", 45000, 45001), NUMBER, [45000, 45001]],
  ["padded codes", formatted("00000", 1002, 94110), NUMBER, [1002, 94110]],
  [
    "padded codes among text",
    [...formatted("00000", 1002), "K1A"],
    { type: "category", levels: ["1002", "K1A"] },
    ["1002", "K1A"],
  ],
  ["flags in words", formatted('"Yes";;"No"', 1, 0), NUMBER, [1, 0]],
  ["laps", formatted("mm:ss", 0.0025, 0.005), { ...NUMBER, clock: "h:mm:ss" }, [216, 432]],
  ["long durations", formatted("[h]:mm", 2, 100), DATE, [(2 - 25569) * DAY, (100 - 25569) * DAY]],
  ["instants shown as times", formatted("h:mm", 25569.5, 25570.25), DATE, [DAY / 2, 1.25 * DAY]],
])("an earlier release's tree gets %s as they are stored", async (_, cells, schema, expected) => {
  expect(await givenTo({ name: "x", ...schema }, bookOf(cells))).toEqual(expected);
});

test("it gets LibreOffice's 1904 dates four years early", async () => {
  const book = bookOf(formatted("d/m/yy", 25569, 25570), '<workbookPr date1904="true"/>');
  expect(await givenTo({ name: "x", ...DATE }, book)).toEqual([0, DAY]);
});

test("one that learned percentages from text gets them as shown", async () => {
  expect(await givenTo({ name: "x", ...NUMBER, units: ["%"] }, bookOf(formatted("0%", 0.125, 0.5)))).toEqual([
    12.5, 50,
  ]);
});

test("it gets merged cells unfilled, and columns by the names that they had", async () => {
  const body = Array.from({ length: 12 }, (_, row) => [
    row % 2 ? null : row,
    10.5 + row,
    30.5 - row,
    "ab"[row % 2],
  ]);
  body[0].push(null, 7);
  const rows = [["x", "Size", null, "kind"], [null, 2022, 2023], ...body];
  const book = workbookOf({ S: { rows, merges: ["A1:A2", "B1:C1", "D1:D2", "A3:A4"] } });
  const top = async (name) => (await givenTo({ name, ...NUMBER }, book)).slice(0, 2);
  expect(await Promise.all(["x", "Size", "column 3", "column 6"].map(top))).toEqual([
    [0, Number.NaN],
    [10.5, 11.5],
    [30.5, 29.5],
    [7, Number.NaN],
  ]);
});

test("nothing is kept of a column that is read as it was", async () => {
  for (const format of ["yyyy-mm-dd", "$0.00", "0.0"])
    expect((await readTable(bookOf(formatted(format, 45000, 45001.5)))).former).toBeUndefined();
});

test("its saved work stays on a hidden sheet, if that was the first table", async () => {
  const rows = [["x", "y"], ...new Array(20).fill([1, 2])];
  const [Old, New] = [{ rows, isHidden: true }, rows];
  const blobOf = (sheets) => new Blob([workbookOf(sheets)]);
  expect(await withFormerSheet(blobOf({ Old, New }), { everyRow: true })).toEqual({
    everyRow: true,
    sheet: "Old",
  });
  expect(await withFormerSheet(blobOf({ Old, New }), { sheet: "New" })).toEqual({ sheet: "New" });
  expect(await withFormerSheet(blobOf({ New, Old }))).toBeUndefined();
  expect(await withFormerSheet(new Blob(["x,y\n1,2"]))).toBeUndefined();
});
