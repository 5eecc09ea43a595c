import { expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { fit } from "../library.ts";
import { featuresFor } from "../table/conform.ts";
import { readTable } from "../table/readers/read.ts";
import { leavesOfRows } from "./route.ts";
import { leavesByThresholds } from "./route-thresholds.ts";

const random = seededRandom(1);
const cell = (): string | number =>
  ["", "inf", "-inf"][Math.floor(20 * random())] ?? Math.floor(40 * random()) / 2;
const lines = Array.from({ length: 5000 }, () => [
  cell(),
  cell(),
  cell(),
  random() < 0.5 ? "a" : "b",
  random(),
]);
const table = await readTable(["x,y,z,kind,target", ...lines].join("\n"));

test.each([0, 1, 5, "none"] as const)(
  "gives the leaves that the router does, at depth %s",
  async (maxDepth) => {
    const grown = await fit(table, { learner: "cart", target: "target", exclude: ["kind"], maxDepth });
    // Values then lie on the thresholds, and every split is of that kind.
    const nodes = grown.nodes.map(({ split, ...node }) => {
      if (!split || !("column" in split)) return node;
      const cut = split.kind === "threshold" ? split : { threshold: 9, missing: 1 };
      return {
        ...node,
        split: {
          kind: "threshold" as const,
          column: split.column,
          missing: cut.missing,
          threshold: Math.floor(cut.threshold),
        },
      };
    });
    const tree = { ...grown, nodes };
    const features = featuresFor(table, tree.columns);
    expect(leavesByThresholds(tree, features, table.rows)).toEqual(leavesOfRows(tree, features, table.rows));
  },
);

test("declines a tree with another kind of split", async () => {
  const tree = await fit(table, { learner: "cart", target: "target", exclude: ["x", "y", "z"] });
  expect(leavesByThresholds(tree, featuresFor(table, tree.columns), table.rows)).toBeUndefined();
});
