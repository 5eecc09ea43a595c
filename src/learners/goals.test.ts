// What every learner owes to the problem: its costs and its limits on size.
import { describe, expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { loadModel } from "../runtime/model/node.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import { predictValues, sharesOfNodes } from "../tree/outputs.ts";
import { visitNodes } from "../tree/route.ts";
import { leafCount, treeDepth, usedColumns } from "../tree/shape.ts";
import { LEARNERS } from "./registry.ts";
import { classTable, numberTable, randomClassTable, randomNumberTable, withCosts } from "./testing/tables.ts";

/** `sure` picks out a few rows that are all of the rare class. `broad` picks out most of them, among many others. */
function rareClassTable() {
  const groups = [
    { rows: 60, rare: 60, sure: 1, broad: 1 },
    { rows: 300, rare: 60, sure: 0, broad: 1 },
    { rows: 670, rare: 3, sure: 0, broad: 0 },
  ];
  const rows = groups.flatMap((group) =>
    Array.from({ length: group.rows }, (_, row) => ({ ...group, label: Number(row < group.rare) })),
  );
  const column = (name) => rows.map((row) => row[name]);
  return classTable({ sure: column("sure"), broad: column("broad") }, column("label"));
}

describe.each(LEARNERS)("$id", (learner) => {
  const grow = (data, options = {}) => learner.fit(data, { maxDepth: 3, seed: 0, ...options }, { loadModel });

  describe("with costs", () => {
    test("splits where they matter, which relabelling its usual tree could not do", async () => {
      const data = rareClassTable();
      expect([...usedColumns(await grow(data, { maxDepth: 1 }))]).not.toContain("broad");
      const tree = await grow(withCosts(data, [1, 10]), { maxDepth: 1 });
      const flagged = predictValues(tree, data.features, data.rows).filter((label) => label === 1);
      expect(flagged).toHaveLength(360);
    });

    test("prunes and tunes by them", async () => {
      const random = seededRandom(1);
      const [x, noise] = [0, 1].map(() => Array.from({ length: 500 }, random));
      // The rare class is never the likelier one, so by errors alone no split pays.
      const data = classTable(
        { x, noise },
        x.map((value) => Number(random() < (value > 0.7 ? 0.3 : 0.01))),
      );
      const tree = await grow(withCosts(data, [1, 8]), { maxDepth: "auto" });
      const predicted = predictValues(tree, data.features, data.rows);
      expect(predicted.filter((label, row) => label === Number(x[row] > 0.7)).length).toBeGreaterThan(
        0.85 * data.rows,
      );
    });

    test("keeps real counts and probabilities, and each leaf predicts the cheapest class", async () => {
      const costs = [1, 4.5, 0.3];
      const data = withCosts(randomClassTable(2, { rows: 200, classes: 3 }), costs);
      const tree = loadTree(saveTree(await grow(data)));
      const sharesOf = sharesOfNodes(tree);
      expect(tree.costs).toEqual(costs);
      expect(tree.nodes[0].counts).toEqual(
        costs.map((_, label) =>
          expect.closeTo(data.target.labels.filter((other) => other === label).length, 6),
        ),
      );
      for (const [node, { rows, counts, prediction }] of tree.nodes.entries()) {
        if (rows === 0) continue;
        const saved = counts.map((count, label) => count * costs[label]);
        expect(saved[tree.classes.indexOf(prediction)]).toBe(Math.max(...saved));
        const shares = counts.map((_, label) => sharesOf(node).get(label) ?? 0);
        expect(shares).toEqual(counts.map((count) => expect.closeTo(count / rows, 9)));
      }
    });

    test("minds only their ratios", async () => {
      const data = randomClassTable(3, { rows: 200, classes: 2 });
      const [small, large] = [await grow(withCosts(data, [1, 4])), await grow(withCosts(data, [64, 256]))];
      expect(large.nodes).toEqual(small.nodes);
    });
  });

  describe.each(learner.tasks)("with limits, in %s", (task) => {
    const randomTable = (seed) =>
      task === "classification"
        ? randomClassTable(seed, { rows: 160, classes: 3, levels: 7 })
        : randomNumberTable(seed, { rows: 160 });

    test.each([
      { minLeaf: 25 },
      { minLeaf: 12, maxDepth: "auto" },
      { minLeaf: 81 },
      { maxLeaves: 1 },
      { maxLeaves: 2 },
      { maxLeaves: 3, maxDepth: "none" },
      { maxLeaves: 5, maxDepth: "auto" },
      { maxLeaves: 6, minLeaf: 10, maxDepth: "none" },
    ])("keeps to %j", async (limits) => {
      const { minLeaf = 0, maxLeaves = Infinity } = limits;
      for (const seed of limits.maxDepth === "auto" ? [1] : [1, 2, 3]) {
        const plain = randomTable(seed);
        const data = seed === 2 && task === "classification" ? withCosts(plain, [1, 6, 2]) : plain;
        const tree = await grow(data, limits);
        expect(leafCount(tree)).toBeLessThanOrEqual(maxLeaves);
        expect(tree.options).toMatchObject(limits);
        visitNodes(tree, data.features, data.rows, (node, rows) => {
          // Both the rows that it claims, and those that really reach it.
          expect(Math.min(rows.length, tree.nodes[node].rows + 1e-6)).toBeGreaterThanOrEqual(minLeaf);
        });
      }
    });

    test("spends its leaves where they gain most", async () => {
      // The first split is on `side`. Below it, `x` settles many rows on the right, and few on the left.
      const rows = Array.from({ length: 400 }, (_, row) => ({ side: row % 2, x: Math.floor(row / 2) }));
      const targets = rows.map(({ side, x }) => (side === 0 ? Number(x < 4) : Number(x < 70 || x >= 130)));
      const columns = { side: rows.map(({ side }) => side), x: rows.map(({ x }) => x) };
      const data = (task === "classification" ? classTable : numberTable)(columns, targets);
      const tree = await grow(data, { maxDepth: "none", maxLeaves: 4 });
      const wrong = predictValues(tree, data.features, data.rows).filter(
        (value, row) => Math.round(value) !== targets[row],
      );
      expect(wrong.length).toBeLessThanOrEqual(treeDepth(tree) > 2 || !learner.exact ? 4 : 60);
    });
  });

  test("spends no leaf on one row that changes nothing", async () => {
    for (let seed = 0; seed < 6; seed++) {
      const data = withCosts(randomClassTable(seed, { rows: 60, classes: 2 }), [1, 1 + seed]);
      const { nodes } = await grow(data, { maxDepth: "none", maxLeaves: 10 });
      for (const { children = [] } of nodes) {
        const [first, second] = children.map((child) => nodes[child]);
        if (children.length !== 2 || first.split || second.split || Math.min(first.rows, second.rows) > 1)
          continue;
        expect(first.prediction).not.toBe(second.prediction);
      }
    }
  });
});
