import { expect, test } from "vitest";
import { isSameTree } from "./same.ts";

const leaf = (prediction, rows) => ({ prediction, rows });
const stump = (split, leaves = [leaf("no", 6), leaf("yes", 4)]) => ({
  nodes: [{ rows: 10, prediction: "no", split, children: [1, 2] }, ...leaves],
});
const AGE = { kind: "threshold", column: "age", threshold: 30.5, missing: 0 };
const kinds = (...groups) => ({ kind: "category", column: "kind", groups, missing: 0, unseen: 0 });

test("the order of a category's branches and levels does not matter", () => {
  const swapped = stump(kinds(["c"], ["b", "a"]), [leaf("yes", 4), leaf("no", 6)]);
  expect(isSameTree(stump(kinds(["a", "b"], ["c"])), swapped)).toBe(true);
});

test.each([
  ["column", stump({ ...AGE, column: "height" })],
  ["threshold", stump({ ...AGE, threshold: 31 })],
  ["kind of split", stump(kinds(["a"], ["b"]))],
  ["answer", stump(AGE, [leaf("no", 6), leaf("maybe", 4)])],
  ["share of the rows", stump(AGE, [leaf("no", 5), leaf("yes", 5)])],
  ["size", { nodes: [leaf("no", 10)] }],
])("another %s makes another tree", (_, other) => {
  expect(isSameTree(stump(AGE), other)).toBe(false);
  expect(isSameTree(other, stump(AGE))).toBe(false);
});
