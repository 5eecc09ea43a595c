import { expect, test } from "vitest";
import { planCrossValidation } from "./plan.ts";

function alternating(rows, columns = 1) {
  const feature = { schema: { name: "x", type: "number" }, values: new Float64Array(rows) };
  const labels = Int32Array.from({ length: rows }, (_, row) => row % 2);
  return {
    rows,
    features: new Array(columns).fill(feature),
    target: { task: "classification", classes: ["a", "b"], labels },
  };
}

test.each([
  [4, 1, { rows: 4, folds: 4, repeats: 1 }],
  [300, 5, { rows: 300, folds: 5, repeats: 5, testToTrain: 0.25 }],
  [10_000, 10, { rows: 10_000, folds: 5, repeats: 2 }],
  [50_000, 10, { rows: 20_000, tableRows: 50_000 }],
  [5000, 2000, { rows: 1000, tableRows: 5000 }],
])("the plan suits %d rows of %d columns", (rows, columns, expected) => {
  const { plan, data, partitions } = planCrossValidation(alternating(rows, columns), 0);
  expect(plan).toMatchObject(expected);
  expect(data.rows).toBe(plan.rows);
  expect(new Set(partitions.map(({ test }) => test.join())).size).toBe(plan.folds * plan.repeats);
});

test.each([
  ["time", (row) => row, 20],
  ["group", (row) => row % 3, 3],
])("it does not repeat folds by %s that cannot change", (kind, keyOf, count) => {
  const splitBy = { kind, column: "key", values: Float64Array.from({ length: 110 }, (_, row) => keyOf(row)) };
  expect(planCrossValidation({ ...alternating(110), splitBy }, 0).plan).toMatchObject({
    folds: count,
    repeats: 1,
  });
});
