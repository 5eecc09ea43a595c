import { expect, test } from "vitest";
import { compare, fit, readTable } from "../../index.ts";
import { findErrors, listNodeRows, listRows, readRow } from "../inspect/examining.ts";
import { scoreSavedTree } from "../inspect/saved-tree.ts";
import { describeProblem, preparer } from "./problem.ts";
import { readTestFile } from "./test-file.ts";

const rows = Array.from({ length: 40 }, (_, row) => {
  const dose = ((row * 7) % 40) + 0.5;
  return [`A${row}`, `${13 + (row % 9)}/02/2020`, dose, `ward ${row % 4}`, dose > 20 ? "yes" : "no"];
});
const table = await readTable(`id,seen,dose,ward,ill\n${rows.join("\n")}`);
const problem = { target: "ill", positive: "yes", testShare: 0.3, seed: 0 };
const LATER = `ILL,ward,dose,seen,id
yes,ward 1,30,01/02/2020,B1
,ward 1,31,01/02/2020,B2
no,ward 9,32,01/02/2020,B3
no,ward 9,1,01/02/2020,B4
unsure,ward 8,33,01/02/2020,B5`;
const tree = await fit(table, { learner: "cart", target: "ill" });

async function prepare(csv, change = {}, options = {}) {
  const testFile = await readTestFile({ name: "later.csv", blob: new Blob([csv]) }, table, options);
  return preparer(table, "first.csv", testFile)({ ...problem, ...change });
}

test("every row trains, and the file's labelled rows test, read as the table was", async () => {
  const prepared = await prepare(LATER, {}, { types: [["absent", "number"]], sheet: "Sheet 2" });
  const study = describeProblem(prepared);
  expect(study).toMatchObject({ trainRows: 40, testRows: 4, testFile: "later.csv", problem });
  expect(study.classes).toEqual(["no", "yes"]);
  expect(study.warnings.join()).toContain('later.csv: No training row has "unsure"');
  expect(prepared.test.features.find(({ schema }) => schema.name === "seen").values[0]).toBe(
    Date.UTC(2020, 1, 1),
  );
});

test.each([
  ["dose,ill\n1,no", 'later.csv: There are no columns "seen" and "ward", which the trees learn from.'],
  ["dose,seen,ward\n1,,a", 'later.csv: There is no column "ill" to score against.'],
  ["dose,seen,ward,ill\n1,,a,", 'later.csv: No row has a value for "ill"'],
  ["", "later.csv: "],
])("%j is refused by name", (csv, message) => expect(prepare(csv)).rejects.toThrow(message));

test("a tree of the user's own reads a column that the problem leaves out from the test file", async () => {
  const { trial } = scoreSavedTree(await prepare(LATER, { exclude: ["dose"] }), tree);
  expect(trial).toMatchObject({ testScore: 0.5, trainScore: 1, testFile: "later.csv" });
  expect(trial.rates).toMatchObject({
    positive: "yes",
    sensitivity: { value: 1 },
    specificity: { value: 1 / 3 },
    ppv: { value: 1 / 3 },
    npv: { value: 1 },
  });
});

test("its rows are listed under their own numbers, with a class that the trees lack", async () => {
  const prepared = await prepare(LATER);
  const [request, page] = [
    { side: "test", trees: [tree] },
    { columns: ["ill"], from: 0, count: 9 },
  ];
  expect(findErrors(prepared, request)).toMatchObject([
    {
      classes: ["no", "yes", "unsure"],
      confusion: [
        [1, 1, 0],
        [0, 1, 0],
        [0, 1, 0],
      ],
    },
  ]);
  expect(listRows(prepared, { ...request, ...page, filter: { actual: 2, predicted: 1 } }).rows).toMatchObject(
    [{ number: 5, actual: "unsure" }],
  );
  const reaching = listNodeRows(prepared, { tree, node: 0, side: "test", ...page }).rows;
  expect(reaching.map(({ number, cells }) => `${number} ${cells.at(-1)}`)).toEqual([
    "1 yes",
    "3 no",
    "4 no",
    "5 unsure",
  ]);
  const read = (number, inTestFile) => readRow(prepared, { number, inTestFile, columns: ["dose"] });
  expect(read(3, true)).toMatchObject({ side: "test", actual: 0, cells: new Map([["dose", "32"]]) });
  expect(read(2, true).side).toBeUndefined();
  expect(read(3, false)).toMatchObject({ side: "train", cells: new Map([["dose", "14.5"]]) });
});

test("groups reach the intervals, and the user hears of shared or absent ones", async () => {
  const byWard = { splitBy: { kind: "group", column: "ward" } };
  const [plain, grouped] = [await prepare(LATER), await prepare(LATER, byWard)];
  const [narrow, wide] = [plain, grouped].map(
    (prepared) => scoreSavedTree(prepared, tree).trial.rates.specificity,
  );
  expect(wide.high - wide.low).toBeGreaterThan(narrow.high - narrow.low);
  expect(grouped.warnings.join()).toContain('The "ward" of 1 row is in the training table too');
  const without = await prepare("dose,seen,ill\n1,,no", byWard);
  expect(without.warnings.join()).toContain("take these rows to be independent");
});

test("rows that copy training rows are counted, but not rows that are equal by chance", async () => {
  const copied = `id,seen,dose,ward,ill\n${rows.slice(0, 10).join("\n")}`;
  expect((await prepare(copied)).warnings.join()).toContain(
    "10 of its 10 rows are the same as a training row",
  );
  const byWardAlone = await prepare(copied, { exclude: ["seen", "dose"] });
  expect(byWardAlone.warnings.join()).not.toContain("the same as");
});

test("the library's compare takes a test table, and fit does not", async () => {
  const later = await readTable(LATER, { like: tree });
  const options = { target: "ill", learners: ["cart"], reference: false, test: later };
  const { standings, warnings } = await compare(table, { ...options, testShare: 0.5 });
  expect(standings).toMatchObject([{ testScore: 0.5, rates: { sensitivity: { value: 1, high: 1 } } }]);
  expect(warnings.join()).toContain("testShare) had no effect");
  await expect(compare(table, { test: "later.csv" })).rejects.toThrow('"test" must be');
  await expect(fit(table, { test: later })).rejects.toThrow('"test" is an option of compare');
});
