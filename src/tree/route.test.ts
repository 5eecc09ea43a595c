import fc from "fast-check";
import { expect, test } from "vitest";
import { c45 } from "../learners/greedy/c45/c45.ts";
import { featureOf, randomClassTable } from "../learners/testing/tables.ts";
import { allRows } from "../table/dataset.ts";
import { featureLookup, leavesOfRows, partitionRows, pathOfRow, routerFor } from "./route.ts";

const lookup = featureLookup([
  featureOf("x", [1, 2, 3, null, Infinity, -Infinity]),
  featureOf("kind", ["new", "b", "a", null, "c", "a"]),
]);
const terms = [
  { column: "x", weight: 1, fill: 2.5 },
  { column: "kind", level: "a", weight: -2, fill: 0 },
];

test.each([
  [{ kind: "threshold", column: "x", threshold: 2, missing: 0 }, [0, 0, 1, 0, 1, 0]],
  [{ kind: "threshold", column: "x", threshold: 2, missing: 1 }, [0, 0, 1, 1, 1, 0]],
  [{ kind: "missing", column: "x" }, [0, 0, 0, 1, 0, 0]],
  [
    { kind: "category", column: "kind", groups: [["c"], ["absent"], ["a", "b"]], missing: 0, unseen: 1 },
    [1, 2, 2, 0, 0, 2],
  ],
  [{ kind: "oblique", terms, threshold: 2 }, [0, 0, 0, 1, 1, 0]],
])("%j routes to %j", (split, children) => {
  expect([...allRows(6).map(routerFor(split, lookup))]).toEqual(children);
});

test("a column that the data lacks is named", () => {
  expect(() => routerFor({ kind: "missing", column: "constructor" }, lookup)).toThrow(
    /column named "constructor"/,
  );
});

test.each([2, 5])("partitioning among %i children keeps each child's rows in order", (childCount) => {
  const property = fc.property(fc.array(fc.nat(childCount - 1)), (childOf) => {
    const rows = allRows(childOf.length);
    const parts = partitionRows(rows, (row) => childOf[row], childCount).map((part) => [...part]);
    expect(parts).toEqual(
      Array.from({ length: childCount }, (_, child) =>
        [...childOf.keys()].filter((row) => childOf[row] === child),
      ),
    );
    expect([...rows]).toEqual(parts.flat());
  });
  fc.assert(property, { seed: 1 });
});

test("routing all rows at once ends where each row's own path does", async () => {
  const data = randomClassTable(0, { rows: 200, classes: 3 });
  const tree = await c45.fit(data, { maxDepth: "none", seed: 0 });
  const leaves = leavesOfRows(tree, data.features, data.rows);
  expect(new Set(leaves).size).toBeGreaterThan(10);
  expect(leaves).toEqual(allRows(data.rows).map((row) => pathOfRow(tree, data.features, row).at(-1)));
});
