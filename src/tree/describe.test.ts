import { expect, test } from "vitest";
import { describeAction, describeCosts, describeLift, describeSupport } from "./describe.ts";
import type { Tree } from "./tree.ts";

const TWO = ["bad", "good"];
const THREE = ["bad", "fair", "good"];

/** A leaf under a root in which one row in twenty is of the first class. */
function leafOf(classes: string[], goal: Partial<Tree>, prediction: string, counts: number[]) {
  const leaf = { rows: counts.reduce((sum, count) => sum + count), counts, prediction };
  const root = { rows: 1000, counts: [50, 950, 0].slice(0, classes.length), prediction, split: {} };
  return [{ classes, nodes: [root, leaf], ...goal } as Tree, leaf] as const;
}

test.each([
  [TWO, {}, "good", [9, 91], undefined, "100 rows, 91% right"],
  [TWO, { costs: [2, 2] }, "good", [9, 91], undefined, "100 rows, 91% right"],
  [TWO, { positive: "bad" }, "good", [9, 91], "do not flag", "100 rows, 9.0% bad"],
  [TWO, { positive: "bad", costs: [19, 1] }, "bad", [12, 88], "flag as bad", "100 rows, 12% bad"],
  [TWO, { positive: "good", costs: [19, 1] }, "bad", [12, 88], "do not flag", "100 rows, 88% good"],
  [TWO, { classWeights: [2, 1] }, "good", [9, 91], undefined, "100 rows, 91% right"],
  [TWO, { classWeights: [10, 0.5] }, "bad", [12, 88], "flag as bad", "100 rows, 12% bad"],
  [TWO, { positive: "bad" }, "bad", [0, 0], "flag as bad", "0 rows"],
  [["1", "0"], { positive: "1" }, "0", [12, 88], "do not flag", "100 rows, 12% are 1"],
  [["", "x"], { positive: "" }, "x", [12, 88], "do not flag", "100 rows, 12% are "],
  [THREE, { positive: "bad" }, "fair", [1, 60, 39], "predict fair", "100 rows, 1.0% bad"],
  [THREE, { costs: [9, 1, 1] }, "fair", [1, 60, 39], undefined, "100 rows, 60% fair"],
  [
    THREE,
    { costs: [9, 1, 1] },
    "bad",
    [20, 70, 10],
    undefined,
    "100 rows, 20% bad, which outweighs 70% fair",
  ],
])("of %j with %j, a leaf that predicts %s from %j", (classes, goal, prediction, counts, action, support) => {
  const [tree, leaf] = leafOf(classes, goal, prediction, counts);
  expect([describeAction(tree, leaf), describeSupport(tree, leaf)]).toEqual([action, support]);
});

test("a rate is set against the overall one", () => {
  expect(describeLift(...leafOf(TWO, {}, "bad", [12, 88]), "bad")).toBe("2.4 times the overall 5.0%");
  expect(describeLift(...leafOf(TWO, {}, "good", [0, 88]), "bad")).toBe("against 5.0% overall");
});

test("costs are told as the rate at which flagging pays, or else listed", () => {
  const told = (classes: string[], goal: Partial<Tree>) =>
    describeCosts({ classes, options: {}, ...goal } as Tree);
  expect(told(TWO, { positive: "bad" })).toBeUndefined();
  expect(told(TWO, { costs: [1, 2], classWeights: [1, 2] })).toBe(
    'Missing a row of "good" costs 4 false alarms, so flagging pays where its rate is over 20%.',
  );
  expect(told(THREE, { costs: [2, 1, 9] })).toContain('costs 9 for "good", 2 for "bad", 1 for "fair".');
});

test.each([
  [{}, "while that is above the overall rate"],
  [{ minRecall: 0.975 }, "until 97.5% of it is caught"],
  [{ flagShare: 0.1 }, "up to 10% of the rows"],
])("a tree that ranks for %j says how far it flags", (limit, words) => {
  const tree: Partial<Tree> = { positive: "bad", options: { goal: "ranking", ...limit } };
  expect(describeCosts(tree as Tree)).toBe(
    `Leaves are flagged from the highest training rate of "bad" down, ${words}.`,
  );
});
