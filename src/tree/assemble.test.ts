import { expect, test } from "vitest";
import { classTable, numberTable } from "../learners/testing/tables.ts";
import { assembleTree } from "./assemble.ts";

const provenance = { learner: "cart", options: {} };
const cut = (threshold, left = {}, right = {}) => ({
  split: { kind: "threshold", column: "x", threshold, missing: 1 },
  children: [left, right],
});
const data = classTable({ x: [1, 1.9, 3, 4, null] }, ["a", "b", "b", "b", "a"]);

test("nodes come in preorder, with the counts of the rows that reach them", () => {
  const { nodes } = assembleTree(cut(2.45, cut(1.45)), data, provenance);
  expect(nodes.map(({ children, counts, prediction }) => [children, counts, prediction])).toEqual([
    [[1, 4], [2, 3], "b"],
    [[2, 3], [1, 1], "a"],
    [undefined, [1, 0], "a"],
    [undefined, [0, 1], "b"],
    [undefined, [1, 2], "b"],
  ]);
});

test("a leaf that no row reaches predicts as its parent does", () => {
  expect(assembleTree(cut(0), data, provenance).nodes[1]).toMatchObject({ rows: 0, prediction: "b" });
});

test("class weights and a learner's own counts decide the prediction", () => {
  expect(assembleTree({}, data, { ...provenance, classWeights: [2, 1] }).nodes[0].prediction).toBe("a");
  expect(
    assembleTree(
      {
        rows: 2.5,
        tally: [
          [0, 1.5],
          [1, 1],
        ],
      },
      data,
      provenance,
    ).nodes[0],
  ).toMatchObject({
    rows: 2.5,
    prediction: "a",
  });
});

test.each([
  [[1, 3], 2, 1],
  [[0.1, 0.1, 0.1], 0.1, 0],
  [[-1.5e308, 1.5e308], 0, 1.5e308],
  [[2 ** -1070, 3 * 2 ** -1070], 2 ** -1069, 2 ** -1070],
])("the targets %j have mean %d and deviation %d", (targets, prediction, deviation) => {
  expect(assembleTree({}, numberTable({}, targets), provenance).nodes).toEqual([
    { rows: targets.length, prediction, deviation },
  ]);
});
