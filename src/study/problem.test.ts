import { expect, test } from "vitest";
import { readTable } from "../table/readers/read.ts";
import { preparer } from "./problem.ts";

const rows = Array.from({ length: 60 }, (_, row) => [
  row % 7,
  `site ${row % 5}`,
  row === 3 ? "" : "ab"[row % 2],
]);
const table = await readTable(["size,site,kind", ...rows].join("\n"));
const problem = { target: "kind", testShare: 0.3, seed: 0 };

test("every learner gets the same matrices, and a new seed reuses the training set", () => {
  const prepare = preparer(table);
  const first = prepare(problem);
  expect(prepare({ ...problem })).toBe(first);
  const reseeded = prepare({ ...problem, seed: 1 });
  expect(reseeded.data.features).toBe(first.data.features);
  expect(reseeded.testRows).not.toEqual(first.testRows);
});

test("a group stays on one side, and is not a feature", () => {
  const { data, tableRows, trainRows, testRows } = preparer(table)({
    ...problem,
    splitBy: { kind: "group", column: "site" },
  });
  const sitesOf = (side: Int32Array) => Array.from(side, (row) => rows[tableRows[row]][1]);
  expect(testRows.length).toBeGreaterThan(0);
  expect(sitesOf(testRows).filter((site) => sitesOf(trainRows).includes(site))).toEqual([]);
  expect(data.features.map(({ schema }) => schema.name)).toEqual(["size"]);
});

test("an unknown column to split by is named in the error", () => {
  expect(() => preparer(table)({ ...problem, splitBy: { kind: "time", column: "day" } })).toThrow(/"day"/);
});
