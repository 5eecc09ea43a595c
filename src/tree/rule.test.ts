import { expect, test } from "vitest";
import { assembleTree, type Draft } from "./assemble.ts";
import { ruleOfNode, rulesOfLeaves } from "./rule.ts";
import { awkwardData, randomTree } from "./test-trees.ts";
import type { Split } from "./tree.ts";

const features = [
  { schema: { name: "x", type: "number" }, values: new Float64Array(0) },
  { schema: { name: "c", type: "category", levels: [..."abde"] }, values: new Float64Array(0) },
];
const target = { task: "regression", schema: { name: "y", type: "number" }, values: new Float64Array(0) };

const cut = (threshold: number, missing: number): Split => ({
  kind: "threshold",
  column: "x",
  threshold,
  missing,
});
const group = (groups: string[], missing: number, unseen: number): Split => {
  return { kind: "category", column: "c", groups: groups.map((levels) => [...levels]), missing, unseen };
};
const isMissing: Split = { kind: "missing", column: "x" };

/** The rule at the end of a path through the given splits and children. */
function ruleAfter(...steps: [Split, number][]) {
  const end: Draft = { linear: { terms: [], intercept: 0 } };
  const root = steps.reduceRight<Draft>(
    (below, [split, child]) => ({ split, children: [{}, {}].with(child, below) }),
    end,
  );
  const tree = assembleTree(root, { rows: 0, features, target }, { learner: "test", options: {} });
  const leaf = tree.nodes.findIndex((node) => node.linear);
  return ruleOfNode(tree, leaf).join(" and ");
}

test("cuts on one column make one range, which takes missing values only if each cut does", () => {
  expect(ruleAfter([cut(9, 0), 0], [cut(2, 1), 1], [cut(5, 0), 0])).toBe("2 < x ≤ 5 (or missing)");
  expect(ruleAfter([cut(1, 1), 1], [cut(2, 0), 1])).toBe("x > 2");
  expect(ruleAfter([isMissing, 0])).toBe("x is present");
  expect(ruleAfter([cut(9, 0), 0], [isMissing, 1])).toBe("x is missing");
});

test("groups on one column intersect, and the shorter side is named", () => {
  expect(ruleAfter([group(["abd", "e"], 1, 1), 0], [group(["a", "bd"], 1, 1), 1])).toBe("c is one of b, d");
  expect(ruleAfter([group(["abd", "e"], 0, 0), 0], [group(["a", "bd"], 1, 1), 1])).toBe(
    "c is one of b, d (or missing)",
  );
  for (const unseen of [0, 1]) {
    expect(ruleAfter([group(["a", "bde"], 1, unseen), 0])).toBe("c is a");
    expect(ruleAfter([group(["a", "bde"], 0, unseen), 1])).toBe("c is not a");
  }
  expect(ruleAfter([group(["abd", "e"], 0, 0), 0], [group(["a", "bd"], 1, 1), 0], [cut(1, 1), 0])).toBe(
    "c is a and x ≤ 1",
  );
});

test("walking all the leaves gives the same rules as asking for each", () => {
  const tree = randomTree(awkwardData("classification", 50), 6, 3);
  const leaves = [...tree.nodes.keys()].filter((node) => !tree.nodes[node].split);
  expect([...rulesOfLeaves(tree)]).toEqual(
    leaves.map((leaf) => ({ leaf, conditions: ruleOfNode(tree, leaf) })),
  );
});

test("a tree saved with a rounded threshold prints the one that it routes by", () => {
  expect(ruleAfter([{ ...cut(244.14999999999998, 1), rounded: 244.1 }, 0])).toBe("x ≤ 244.14999999999998");
});

test("a label that would run into its neighbours or the rule's own words is quoted", () => {
  const split = { ...group([], 1, 1), groups: [["Smith, J", "Jones", "missing"], ["x"]] };
  expect(ruleAfter([split, 0])).toBe('c is one of "Smith, J", Jones, "missing"');
});
