import { expect, test } from "vitest";
import { visitNodes } from "../../../tree/route.ts";
import { leafCount } from "../../../tree/shape.ts";
import { cart } from "../../greedy/cart/cart.ts";
import { id3 } from "../../greedy/id3/id3.ts";
import { impurityOf } from "../../testing/impurity.ts";
import { classTable, randomClassTable, randomNumberTable, withCosts } from "../../testing/tables.ts";

const grow = (learner, data, options) => learner.fit(data, { maxDepth: "none", seed: 0, ...options });

function impurities(tree, data) {
  const measure = { target: data.target, entropy: tree.learner === "id3" };
  const byNode = [];
  visitNodes(tree, data.features, data.rows, (node, rows) => {
    byNode[node] = impurityOf([rows], measure);
  });
  return byNode;
}

test.each([
  ["Gini", cart, randomClassTable],
  ["entropy", id3, randomClassTable],
  ["squared error", cart, randomNumberTable],
])(
  "each further leaf opens the split of the whole tree that gains most: %s",
  async (_, learner, randomTable) => {
    for (let seed = 0; seed < 4; seed++) {
      const data = withCosts(randomTable(seed, { rows: 150, classes: 3 }), [1, 3.7, 0.6]);
      const rules = { maxDepth: 4, minLeaf: 4 };
      const whole = await grow(learner, data, rules);
      const impurity = impurities(whole, data);
      const total = (nodes) => nodes.reduce((sum, node) => sum + impurity[node], 0);
      const gain = (node) => impurity[node] - total(whole.nodes[node].children ?? [node, node]);
      for (let leaves = [0]; leaves.length <= leafCount(whole); ) {
        const tree = await grow(learner, data, { ...rules, maxLeaves: leaves.length });
        const left = impurities(tree, data).filter((_, node) => !tree.nodes[node].split);
        expect(left.reduce((sum, each) => sum + each)).toBeCloseTo(total(leaves), 9);
        const [best] = leaves.filter((node) => whole.nodes[node].split).sort((a, b) => gain(b) - gain(a));
        if (best === undefined) break;
        leaves = leaves.flatMap((node) => (node === best ? whole.nodes[node].children : node));
      }
    }
  },
);

test("a split that only sets one row apart stays if the next one fits in the budget", async () => {
  const data = classTable({ x: [1, 2, 3, 4, 5] }, [0, 1, 0, 1, 0]);
  const sizes = [2, 3, 4, 5].map(async (maxLeaves) => leafCount(await grow(cart, data, { maxLeaves })));
  expect(await Promise.all(sizes)).toEqual([1, 3, 3, 5]);
});

test("the leaf that an idle split gives back goes to the next best", async () => {
  // On side 0 the best split sets the first row apart. On side 1 it gains less, but parts 3 rows from 3.
  const columns = { side: [0, 0, 0, 1, 1, 1, 1, 1, 1], x: [1, 2, 3, 1, 1, 1, 2, 2, 2] };
  const data = classTable(columns, ["a", "b", "a", "c", "d", "e", "c", "d", "d"]);
  const { nodes } = await grow(cart, withCosts(data, [2, 2, 1, 1, 1]), { maxLeaves: 3 });
  expect(nodes.map(({ rows }) => rows)).toEqual([9, 3, 6, 3, 3]);
});

test("a category with more levels than the budget has leaves is split in two", async () => {
  const kind = Array.from({ length: 50 }, (_, row) => "abcde"[row % 5]);
  const data = classTable({ kind }, kind);
  const branches = async (maxLeaves) => {
    const tree = await grow(id3, data, { multiway: true, maxLeaves });
    return [tree.nodes[0].children.length, leafCount(tree)];
  };
  expect(await branches(5)).toEqual([5, 5]);
  expect(await branches(4)).toEqual([2, 4]);
});

test("multiway splits fill a budget, and never overrun it", async () => {
  for (let maxLeaves = 1; maxLeaves <= 20; maxLeaves++) {
    const data = randomClassTable(maxLeaves, { rows: 300, classes: 3, levels: 6 });
    expect(leafCount(await grow(id3, data, { multiway: true, maxLeaves }))).toBe(maxLeaves);
  }
});

test("alpha prunes alike whatever the unit of the costs", async () => {
  const data = randomClassTable(1, { rows: 200 });
  const nodesAt = async (unit) =>
    (await grow(cart, withCosts(data, [unit, 4 * unit]), { alpha: 0.01 })).nodes;
  for (const unit of [1e-200, 0.1, 1e200]) expect(await nodesAt(unit)).toEqual(await nodesAt(1));
});
