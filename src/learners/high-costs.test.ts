// High costs must not end in one leaf, whichever the learner, and whether they come as costs or as row weights.
import { describe, expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { sum } from "../core/sum.ts";
import { loadModel } from "../runtime/model/node.ts";
import { predictValues } from "../tree/outputs.ts";
import { leafCount } from "../tree/shape.ts";
import { findLearner, LEARNERS } from "./registry.ts";
import { classTable, withCosts, withWeights } from "./testing/tables.ts";

const only = (label) => (cost) => [0, 1].map((each) => (each === label ? cost : 1));

/** `rule` is the best answer for an `x` from 0 to 1. With `rate`, only so many of its 1s are real, and the 0s are safe. */
const TABLES = [
  { name: "a rare costly class", rule: (x) => +(x > 0.93), costs: only(1) },
  { name: "a rare costly class that comes first", rule: (x) => +(x > 0.1), costs: only(0) },
  { name: "a common costly class", rule: (x) => +(x > 0.88), costs: only(0) },
  // With another column, a greedy split may rightly prefer a pure sliver of that to the first cut, which is not pure.
  {
    name: "a cheap class between two cuts",
    rule: (x) => +(x > 0.4 && x < 0.6),
    isAlone: true,
    costs: only(0),
  },
  { name: "noise beside a safe segment", rule: (x) => +(x < 0.5), rate: 0.3, costs: only(1) },
  { name: "noise beside safe levels", rule: (x) => +(x < 0.5), rate: 0.3, levels: 4, costs: only(1) },
  { name: "one costly class of three", rule: (x) => +(x > 0.45) + +(x > 0.9), costs: (cost) => [1, 1, cost] },
  {
    name: "two costly classes of three",
    rule: (x) => +(x > 0.2) + +(x > 0.4),
    costs: (cost) => [cost, cost, 1],
  },
];

function draw({ rule, rate = 1, levels, isAlone }, seed, rows = 240) {
  const random = seededRandom(seed);
  const [x, noise] = [0, 1].map(() => Array.from({ length: rows }, random));
  const labels = x.map((value) => (random() < rate ? rule(value) : 0));
  const column = levels ? x.map((value) => `level ${Math.floor(value * levels)}`) : x;
  return { data: classTable(isAlone ? { x } : { noise, x: column }, labels), labels, best: x.map(rule) };
}

/** The tree costs little more than the rule, beside all that the rule saves on the cheapest class. */
async function expectNearRule(learner, options, table, cost, { asWeights = false, rows = undefined } = {}) {
  const { data, labels, best } = draw(table, Math.log10(cost), rows);
  const costs = table.costs(cost);
  const weights = labels.map((label) => costs[label]);
  const skewed = asWeights ? withWeights(data, weights) : withCosts(data, costs);
  const tree = await learner.fit(skewed, { seed: 0, effort: 2, restarts: 0, ...options }, { loadModel });
  const costOf = (predicted) =>
    sum(labels.map((label, row) => (predicted[row] === label ? 0 : weights[row])));
  const cleared = best.filter((label) => label === costs.lastIndexOf(1)).length;
  const excess = costOf(predictValues(tree, data.features, data.rows)) - costOf(best);
  // Beside noise, the edge of the safe rows is unsure, and at such costs a margin is worth its price.
  expect(excess, `${table.name}, at a cost of ${cost}`).toBeLessThan(cleared / (table.rate ? 2 : 4));
}

describe.each(LEARNERS)("$id", (learner) => {
  test.each(TABLES)("finds the rule for $name", async (table) => {
    for (const cost of [1, 1e3, 1e5, 1e9]) await expectNearRule(learner, { maxDepth: 2 }, table, cost);
    await expectNearRule(learner, { maxDepth: 3 }, table, 1e7, { asWeights: true });
    await expectNearRule(learner, { maxDepth: "none", maxLeaves: 4 }, table, 1e8);
  });

  test("and when validation chooses the size", async () => {
    for (const [index, table] of [0, 1, 2, 4].map((index) => TABLES[index]).entries())
      await expectNearRule(learner, { maxDepth: "auto" }, table, 10 ** (3 + 2 * index), {
        asWeights: index % 2,
      });
  });
});

test.each([
  ["cart", { alpha: 0.005 }],
  ["gosdt", { lambda: 0.01 }],
  ["tao", { penalty: 3 }],
  ["oct", { penalty: 3 }],
])("%s with %j finds the rule at any cost, as it does with none", async (id, options) => {
  for (const table of TABLES)
    for (const cost of [1, 1e4, 1e9])
      await expectNearRule(findLearner(id), { maxDepth: 2, ...options }, table, cost);
});

test("C4.5 keeps a branch for each of many levels", async () => {
  const table = { name: "40 levels", rule: (x) => Math.floor(40 * x) % 2, levels: 40, costs: only(1) };
  await expectNearRule(findLearner("c45"), { maxDepth: 2 }, table, 1e5, { rows: 150 });
});

test("the rounding of many costly rows does not hide the cheap ones", async () => {
  // It can still move an impure cut by a few rows, which takes one more level to mend.
  for (const table of TABLES)
    for (const cost of [1e8, 5e8, 1e9])
      await expectNearRule(findLearner("cart"), { maxDepth: table.isAlone ? 3 : 2 }, table, cost, {
        rows: 10_000,
      });
});

test.each([
  ["cart", "auto"],
  ["c45", 3],
  ["c50", 3],
])("where nothing tells the classes apart, %s at depth %s mostly keeps to one leaf", async (id, maxDepth) => {
  let split = 0;
  for (let seed = 0; seed < 10; seed++) {
    const { data } = draw({ rule: () => 1, rate: 0.3 }, seed, 400);
    split += +(leafCount(await findLearner(id).fit(withCosts(data, [1, 1e5]), { maxDepth, seed: 0 })) > 1);
  }
  expect(split).toBeLessThanOrEqual(2);
});
