import { describe, expect, test } from "vitest";
import { gaussian, seededRandom } from "../../core/random.ts";
import { sum } from "../../core/sum.ts";
import { loadModel } from "../../runtime/model/node.ts";
import { allRows } from "../../table/dataset.ts";
import { subset } from "../../table/subset.ts";
import { countClasses } from "../../tree/assemble.ts";
import { leavesOfRows } from "../../tree/route.ts";
import { usedColumns } from "../../tree/shape.ts";
import {
  classTable,
  numberTable,
  randomClassTable,
  randomNumberTable,
  withCosts,
  withWeights,
} from "../testing/tables.ts";
import { metatree } from "./metatree.ts";
import { sampleByWeight, withFitWeights } from "./weights.ts";

const grow = (data, options = {}) => metatree.fit(data, { maxDepth: 2, seed: 0, ...options }, { loadModel });
const splitsOf = async (data) => (await grow(data, { maxDepth: 3 })).nodes.map(({ split }) => split);
const logNormal = (rows, random = seededRandom(1)) =>
  Array.from({ length: rows }, () => Math.exp(gaussian(random)));

test("a sample keeps all of a rare, costly class, and on average each class keeps its weight", () => {
  const x = [...allRows(1000)];
  const labels = x.map((row) => (row < 20 ? "a" : row < 200 ? "b" : "c"));
  const data = withFitWeights(withCosts(classTable({ x }, labels), [100, 2, 1]));
  const samples = Array.from({ length: 200 }, (_, seed) => sampleByWeight(data, 100, seededRandom(seed)));
  const meanOf = (figure) => sum(samples.map(figure)) / samples.length;
  expect(meanOf(({ target }) => target.labels.filter((label) => label === 0).length)).toBe(20);
  expect(meanOf(({ rows }) => rows / 100)).toBeCloseTo(1, 1);
  for (const [label, weight] of countClasses(data.target, allRows(1000)).entries()) {
    expect(meanOf(({ target, rows }) => countClasses(target, allRows(rows))[label] / weight)).toBeCloseTo(
      1,
      1,
    );
  }
});

describe.each([
  [
    "classes",
    randomClassTable,
    (columns, y) =>
      classTable(
        columns,
        y.map((value) => value > 0.5),
      ),
  ],
  ["numbers", randomNumberTable, numberTable],
])("with %s", (_, randomTable, tableOf) => {
  test("only the weights' ratios matter", async () => {
    const data = randomTable(1, { rows: 700 });
    const weights = logNormal(data.rows);
    const times = (factor) =>
      splitsOf(
        withWeights(
          data,
          weights.map((weight) => factor * weight),
        ),
      );
    expect(await times(1e-7)).toEqual(await times(3));
    expect(await times(3)).not.toEqual(await splitsOf(data));
    expect(await splitsOf(withWeights(data, weights.fill(7)))).toEqual(await splitsOf(data));
  });

  // These sizes reach the teacher, its sample, and a large node's sample.
  test.each([300, 2000, 20_000])("of %i rows, the tree follows the heavy fifth", async (rows) => {
    const random = seededRandom(rows);
    const [a, b, c, d] = [0, 1, 2, 3].map(() => Array.from({ length: rows }, random));
    const isHeavy = a.map(() => random() < 0.2);
    const y = isHeavy.map((heavy, row) => Number(heavy ? a[row] > 0.3 && b[row] > 0.3 : c[row] > 0.5));
    const data = tableOf({ a, b, c, d }, y);
    const weighted = withWeights(
      data,
      isHeavy.map((heavy) => (heavy ? 50 : 1)),
    );
    const heavyRows = subset(
      data,
      allRows(rows).filter((row) => isHeavy[row]),
    );
    const rightShare = (tree) => {
      const predictions = [...leavesOfRows(tree, heavyRows.features, heavyRows.rows)].map(
        (leaf) => tree.nodes[leaf].prediction,
      );
      const truths = y.filter((_, row) => isHeavy[row]);
      return (
        sum(predictions.map((p, i) => Number(Number(p === "true" || p > 0.5) === truths[i]))) / truths.length
      );
    };
    expect(rightShare(await grow(weighted))).toBeGreaterThan(0.95);
    expect(rightShare(await grow(data))).toBeLessThan(0.7);
  });

  test("a budget of leaves is spent where the weight is", async () => {
    const random = seededRandom(3);
    const [side, a, b] = [0, 1, 2].map(() => Array.from({ length: 600 }, random));
    const y = side.map((x, row) => Number(x < 0.5 ? a[row] > 0.8 : b[row] > 0.2));
    const data = tableOf({ side, a, b }, y);
    for (const [left, column] of [
      [3, "a"],
      [1 / 3, "b"],
    ]) {
      const weighted = withWeights(
        data,
        side.map((x) => (x < 0.5 ? left : 1)),
      );
      expect([...usedColumns(await grow(weighted, { maxLeaves: 3 }))].sort()).toEqual([column, "side"]);
    }
  });

  test("weights of wildly different sizes give a tree", async () => {
    const data = randomTable(2, { rows: 900 });
    const tree = await grow(
      withWeights(
        data,
        logNormal(900).map((weight) => weight ** 20),
      ),
    );
    expect(tree.nodes[0].rows).toBe(900);
  });
});

test("a class's cost and its rows' weights are the same thing", async () => {
  const data = randomClassTable(1, { rows: 700, classes: 3 });
  const costs = [1, 6, 2.5];
  const weights = Array.from(data.target.labels, (label) => costs[label]);
  expect(await splitsOf(withWeights(data, weights))).toEqual(await splitsOf(withCosts(data, costs)));
});
