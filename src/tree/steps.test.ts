import { expect, test } from "vitest";
import { typedFeature } from "../table/typed-row.ts";
import { pathOfRow } from "./route.ts";
import { describeSteps } from "./steps.ts";

const columns = [
  { name: "height", type: "number" },
  { name: "soil", type: "category", levels: ["clay", "loam"] },
];
const tree = {
  columns,
  nodes: [
    {
      split: { kind: "threshold", column: "height", threshold: 2.25, rounded: 2, missing: 0 },
      children: [1, 4],
    },
    {
      split: { kind: "category", column: "soil", groups: [["clay"], ["loam"]], missing: 0, unseen: 1 },
      children: [2, 3],
    },
    {},
    {},
    {},
  ],
};

test.each([
  [["3", "clay"], ["height is 3, > 2.25"]],
  [
    ["1", "loam"],
    ["height is 1, ≤ 2.25", "soil is loam"],
  ],
  [
    ["2.1", ""],
    ["height is 2.1, ≤ 2.25", "soil is missing"],
  ],
  [
    ["", "peat"],
    ["height is missing", "soil is peat, which this split never saw"],
  ],
])("the row %j takes the steps %j", (typed, expected) => {
  const features = columns.map((schema, index) => typedFeature(schema, typed[index]));
  const steps = describeSteps(tree, pathOfRow(tree, features, 0), features);
  expect(steps.map(({ subject, finding }) => `${subject} ${finding}`)).toEqual(expected);
});
