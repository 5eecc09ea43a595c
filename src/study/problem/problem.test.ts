import { expect, test } from "vitest";
import { readTable } from "../../table/readers/read.ts";
import { preparer, tableRowsOf } from "./problem.ts";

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
  expect(reseeded.partition.test).not.toEqual(first.partition.test);
});

test("a group stays on one side, and is not a feature", () => {
  const prepared = preparer(table)({
    ...problem,
    splitBy: { kind: "group", column: "site" },
  });
  const sitesOf = (side) => Array.from(tableRowsOf(prepared, side), (row) => rows[row][1]);
  expect(prepared.test.rows).toBeGreaterThan(0);
  expect(sitesOf("test").filter((site) => sitesOf("train").includes(site))).toEqual([]);
  expect(prepared.data.features.map(({ schema }) => schema.name)).toEqual(["size"]);
});

test("an unknown column to split by is named in the error", () => {
  expect(() => preparer(table)({ ...problem, splitBy: { kind: "time", column: "day" } })).toThrow(/"day"/);
});
