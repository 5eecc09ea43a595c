import { expect, test } from "vitest";
import { sampleIndices, seededRandom } from "../core/random.ts";
import { classTable, numberTable, randomClassTable } from "../learners/testing/tables.ts";
import { argsort } from "./orders.ts";
import { sortedRows, subset } from "./subset.ts";

test("a subset keeps the chosen rows, and every class and level", () => {
  const rows = Int32Array.of(0, 2);
  const { features, target } = subset(classTable({ kind: ["a", "b", null] }, ["x", "y", "z"]), rows);
  expect([features[0].schema.levels, [...features[0].values]]).toEqual([
    ["a", "b"],
    [0, Number.NaN],
  ]);
  expect([target.classes, [...target.labels]]).toEqual([
    ["x", "y", "z"],
    [0, 2],
  ]);
  expect([...subset(numberTable({}, [0.5, 1.5, 2.5]), rows).target.values]).toEqual([0.5, 2.5]);
});

test.each([0, 1, 10, 150, 299, 300])(
  "a subset of %i rows from sorted data has the order that sorting gives",
  (count) => {
    const data = randomClassTable(count, { rows: 300 });
    data.features.forEach(sortedRows);
    for (const feature of subset(data, sampleIndices(seededRandom(count), 300, count)).features) {
      expect(sortedRows(feature)).toEqual(argsort(feature.values));
    }
  },
);

test("a column is sorted once", () => {
  const [feature] = randomClassTable(0, { rows: 10 }).features;
  expect(sortedRows(feature)).toBe(sortedRows(feature));
});
