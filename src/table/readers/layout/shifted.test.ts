import { expect, test } from "vitest";
import { gridOf } from "../../test-tables.ts";
import { readTable } from "../read.ts";

/** The odd row as it is read, among thirty that `usual` writes. */
async function readAmong(header, usual, odd) {
  const rows = Array.from({ length: 30 }, (_, row) => usual(row));
  const table = await readTable([header, ...rows.slice(0, 9), odd, ...rows.slice(9), odd].join("\n"));
  return { cells: gridOf(table)[10], warnings: table.warnings.join() };
}

const firms = (row) => `${["Birch", "Pine", "Fir"][row % 3]},${100 * row}.5,${row % 2 ? "good" : "bad"}`;

test.each([
  ["Oak, Ash and Elm,19.5,bad", ["Oak, Ash and Elm", "19.5", "bad"]],
  ["Oak,Ash,Elm,19.5,bad", ["Oak,Ash,Elm", "19.5", "bad"]],
  ["Pine,1,234.5,good", ["Pine", "1234.5", "good"]],
  ["Oak, Ash,19.5,", ["Oak, Ash", "19.5", ""]],
])("%s is mended", async (odd, cells) => {
  expect(await readAmong("firm,rate,grade", firms, odd)).toEqual({
    cells,
    warnings: expect.stringContaining("Mended 2 rows"),
  });
});

test.each(["Pine,19.5,bad,", "Pine,19.5,bad,checked", "Pine,19.5,bad, checked"])(
  "%s only has a cell too many",
  async (odd) => {
    const { cells, warnings } = await readAmong("firm,rate,grade", firms, odd);
    expect(cells).toEqual(["Pine", "19.5", "bad"]);
    expect(warnings).not.toContain("Mended");
  },
);

test("among labels alone, the ones that recur show the shift", async () => {
  const usual = (row) => `Firm ${row},${row % 3 ? "north" : "south"},${row % 2 ? "good" : "bad"}`;
  expect((await readAmong("firm,region,grade", usual, "Oak,Ash,north,bad")).cells).toEqual([
    "Oak,Ash",
    "north",
    "bad",
  ]);
});

test("cells whose column is unclear are missing, and the class is still right", async () => {
  const usual = (row) => `${row + 20},${3 * row + 20},${row % 2}`;
  expect((await readAmong("a,b,class", usual, "7,5,8,1")).cells).toEqual(["", "", "1"]);
});

test("most rows may be shifted, which a header that lacks a name is not mistaken for", async () => {
  const people = (row) =>
    `${row % 5 ? `Smith, Ann ${row}` : `Firm ${row}`},${row}.5,${row % 2 ? "good" : "bad"}`;
  expect((await readAmong("name,rate,grade", people, "Lee, Bo,2.5,bad")).cells).toEqual([
    "Lee, Bo",
    "2.5",
    "bad",
  ]);
  const noted = (row) => firms(row) + (row % 5 ? `,note ${row}` : "");
  expect((await readAmong("firm,rate,grade", noted, "Fir,2.5,bad,late")).cells).toEqual([
    "Fir",
    "2.5",
    "bad",
    "late",
  ]);
});
