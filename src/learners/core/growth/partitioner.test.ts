import { expect, test } from "vitest";
import { seededRandom, shuffle } from "../../../core/random.ts";
import { allRows } from "../../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor, termSum } from "../../../tree/route.ts";
import { branchCount } from "../../../tree/shape.ts";
import { randomClassTable } from "../../testing/tables.ts";
import { Partitioner } from "./partitioner.ts";

const data = randomClassTable(1, { rows: 301, missingShare: 0.2 });
data.features[0].values.set([Infinity, -Infinity]);
const lookup = featureLookup(data.features);
const rows = shuffle(allRows(data.rows), seededRandom(1)).subarray(0, 203);
const terms = [
  { column: "smooth", weight: 0.731, fill: 0.4 },
  { column: "kind", level: "level 1", weight: -0.3, fill: 1.5 },
  { column: "kind", level: "level 3", weight: 0.9, fill: 0 },
  { column: "kind", level: "not in the table", weight: 7, fill: 0 },
  { column: "tied", weight: -0.17, fill: 2 },
];

test("sums of terms equal a tree's to the bit", () => {
  expect(new Partitioner(data).sums(terms, rows)).toEqual(Float64Array.from(rows, termSum(terms, lookup)));
});

test.each([
  { kind: "threshold", column: "smooth", threshold: 0.4, missing: 0 },
  { kind: "threshold", column: "tied", threshold: 1, missing: 1 },
  { kind: "missing", column: "kind" },
  { kind: "category", column: "kind", groups: [["level 0"], ["level 2"]], missing: 0, unseen: 1 },
  {
    kind: "category",
    column: "kind",
    groups: [["level 0"], ["level 2"], ["level 4"]],
    missing: 2,
    unseen: 1,
  },
  { kind: "oblique", terms, threshold: 0.1 },
])("it divides rows as the router does: %j", (split) => {
  const expected = partitionRows(rows.slice(), routerFor(split, lookup), branchCount(split));
  expect(new Partitioner(data).divide(split, rows.slice())).toEqual(expected);
});
