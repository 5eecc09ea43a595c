import { expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { assembleTree } from "../../../tree/assemble.ts";
import { predictValues } from "../../../tree/outputs.ts";
import { leafCount } from "../../../tree/shape.ts";
import { cart } from "../../greedy/cart/cart.ts";
import { classTable, randomClassTable, randomNumberTable, withWeights } from "../../testing/tables.ts";
import { growGreedily } from "../growth/builders.ts";
import { defaultCriterion } from "../growth/grower.ts";
import { validationFolds } from "../tuning/validation.ts";
import { collapseAlphas, pruneAt } from "./cost-complexity.ts";
import { crossValidatePruning, probeAlphas, smallestWithin } from "./grow-pruned.ts";

const limits = { maxDepth: Infinity, maxLeaves: Infinity, minLeaf: 1 };
const grow = (data) => growGreedily(data, limits, { criterion: defaultCriterion(data.target, 1) }, {});
const TABLES = [
  ["classes", randomClassTable(5, { rows: 120, classes: 3 })],
  ["numbers", randomNumberTable(6, { rows: 60 })],
  ["weighted", withWeights(randomClassTable(7, { rows: 90 }), Array.from({ length: 90 }, seededRandom(7)))],
];

async function prunedAt(data, alpha) {
  const root = await grow(data);
  pruneAt(collapseAlphas(root), alpha);
  return root;
}

test.each(TABLES)("each alpha leaves the best of all subtrees: %s", async (_, data) => {
  const full = await grow(data);
  for (const alpha of probeAlphas(collapseAlphas(full))) {
    const below = (node, total) => node.children?.reduce((sum, child) => sum + total(child), 0);
    const best = (node) => Math.min(node.stats.impurity / data.rows + alpha, below(node, best) ?? Infinity);
    const actual = (node) => below(node, actual) ?? node.stats.impurity / data.rows + alpha;
    expect(actual(await prunedAt(data, alpha))).toBeCloseTo(best(full), 12);
  }
});

test.each(TABLES)(
  "one pass of cross-validation equals pruning and scoring at each alpha: %s",
  async (_, data) => {
    const probes = probeAlphas(collapseAlphas(await grow(data)));
    const { folds } = validationFolds(data, { count: 3, seed: 0 });
    for (const { alpha, loss, standardError } of await crossValidatePruning(
      folds,
      probes,
      grow,
      "impurity",
      {},
    )) {
      const losses = [];
      for (const { train, test, lossOf } of folds.map((fold) => fold())) {
        const tree = assembleTree(await prunedAt(train, alpha), train, { learner: "cart", options: {} });
        losses.push(...predictValues(tree, test.features, test.rows).map((value, row) => lossOf(row, value)));
      }
      const total = losses.reduce((sum, each) => sum + each);
      expect(loss).toBeCloseTo(total, 9);
      expect(standardError).toBeCloseTo(Math.hypot(...losses.map((each) => each - total / losses.length)), 9);
    }
  },
);

test("the 1-SE rule takes the smallest tree within one standard error of the best", () => {
  const scores = [12, 10, 13, 11.5, 30].map((loss, alpha) => ({ alpha, loss, standardError: 2 }));
  expect(smallestWithin(1, scores).alpha).toBe(3);
});

test("auto finds a noisy rule's size, and reports an alpha that gives the same tree", async () => {
  const random = seededRandom(0);
  const [x, noise] = [0, 1].map(() => Array.from({ length: 600 }, random));
  const data = classTable(
    { x, noise },
    x.map((value) => Number((value > 0.3 && value < 0.7) !== random() < 0.1)),
  );
  const tree = await cart.fit(data, { maxDepth: "auto", seed: 0 });
  expect(leafCount(tree)).toBe(3);
  const again = await cart.fit(data, { maxDepth: "none", seed: 0, alpha: tree.report.chosen.alpha });
  expect(again.nodes).toEqual(tree.nodes);
});

test("a tree deeper than the call stack can be pruned", () => {
  const nodeOf = (impurity, children) => ({ stats: { impurity, weight: 1 }, children });
  let root = nodeOf(0);
  for (let depth = 1; depth <= 30_000; depth++) root = nodeOf(depth, [root, nodeOf(0)]);
  expect(new Set(collapseAlphas(root).values())).toEqual(new Set([1]));
});
