// What every learner owes to row weights.
import { describe, expect, test } from "vitest";
import { randomIndex, seededRandom } from "../core/random.ts";
import { sum } from "../core/sum.ts";
import { loadModel } from "../runtime/model/node.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import { predictValues } from "../tree/outputs.ts";
import { usedColumns } from "../tree/shape.ts";
import { findLearner, LEARNERS } from "./registry.ts";
import { rowsByNode } from "./testing/rows.ts";
import {
  classTable,
  numberTable,
  randomClassTable,
  randomNumberTable,
  repeated,
  withCosts,
  withWeights,
} from "./testing/tables.ts";

const TABLES = {
  classification: { random: randomClassTable, of: classTable },
  regression: { random: randomNumberTable, of: numberTable },
};

function draw(seed, rows, weightOf) {
  const random = seededRandom(seed);
  return Array.from({ length: rows }, () => weightOf(random));
}

const splitsOf = ({ nodes }) => nodes.map(({ split }) => split);
const predictions = (tree, { features, rows }) => [...predictValues(tree, features, rows)];

describe.each(LEARNERS.flatMap((learner) => learner.tasks.map((task) => [learner.id, task, learner])))(
  "%s, %s",
  (_, task, learner) => {
    const grow = (data, options = {}) =>
      learner.fit(data, { maxDepth: 3, seed: 0, ...options }, { loadModel });

    test.each([1, "auto"])(
      "at depth %s, follows the few heavy rows and not the many light ones",
      async (maxDepth) => {
        const [a, b] = [1, 2].map((seed) => draw(seed, 400, (random) => randomIndex(random, 2)));
        const isHeavy = (row) => row % 4 === 0;
        const targets = a.map((_, row) => (isHeavy(row) ? a[row] : b[row]));
        const data = TABLES[task].of({ a, b }, targets);
        const weights = a.map((_, row) => (isHeavy(row) ? 30 : 1));
        const agreement = async (given, column) =>
          predictions(await grow(given, { maxDepth }), data).filter(
            (value, row) => Math.round(value) === column[row],
          ).length;
        expect(await agreement(data, b)).toBe(400);
        expect(await agreement(withWeights(data, weights), a)).toBe(400);
      },
    );

    test("a node's figures are those of its weighted rows, and minLeaf counts rows", async () => {
      const weights = draw(3, 200, (random) => 50 ** random());
      const data = withWeights(TABLES[task].random(3, { rows: 200, classes: 3, missingShare: 0 }), weights);
      const tree = loadTree(saveTree(await grow(data, { minLeaf: 15 })));
      const { labels, values, classes } = data.target;
      expect([tree.weight, tree.nodes.length > 1]).toEqual(["w", true]);
      for (const [index, rows] of rowsByNode(tree, data).entries()) {
        const node = tree.nodes[index];
        const total = (amountOf) => sum(rows.map((row) => weights[row] * amountOf(row)));
        expect(rows.length).toBeGreaterThanOrEqual(15);
        expect(node).toMatchObject({
          rows: rows.length,
          weight: expect.closeTo(
            total(() => 1),
            6,
          ),
        });
        if (values) expect(node.prediction).toBeCloseTo(total((row) => values[row]) / node.weight, 9);
        else
          expect(node.counts).toEqual(
            classes.map((_, label) =>
              expect.closeTo(
                total((row) => labels[row] === label),
                6,
              ),
            ),
          );
      }
    });

    test("with missing values and very unequal weights, each node weighs what its children do", async () => {
      for (const [seed, limits] of [{ maxDepth: "none" }, { maxLeaves: 5 }, { minLeaf: 6 }].entries()) {
        const weights = draw(seed, 90, (random) => 1e6 ** (2 * random() - 1));
        const data = withWeights(
          TABLES[task].random(seed, { rows: 90, classes: 3, missingShare: 0.3 }),
          weights,
        );
        const { nodes } = loadTree(saveTree(await grow(withCosts(data, [1, 5]), limits)));
        expect(nodes[0].weight / sum(weights)).toBeCloseTo(1, 9);
        for (const { weight, rows, children } of nodes.filter(({ split }) => split)) {
          expect(sum(children.map((child) => nodes[child].weight)) / weight).toBeCloseTo(1, 4);
          expect(sum(children.map((child) => nodes[child].rows))).toBeCloseTo(rows, 3);
        }
      }
    });

    test("minds only the weights' ratios, and equal weights are none", async () => {
      const data = TABLES[task].random(4, { rows: 150, classes: 3 });
      const weights = draw(4, 150, (random) => 0.2 + random());
      const scaled = (unit) =>
        withWeights(
          data,
          weights.map((weight) => weight * unit),
        );
      const usual = splitsOf(await grow(scaled(1)));
      for (const unit of [2 ** -60, 2 ** 60]) expect(splitsOf(await grow(scaled(unit)))).toEqual(usual);
      expect(
        splitsOf(
          await grow(
            withWeights(
              data,
              weights.map(() => 7),
            ),
          ),
        ),
      ).toEqual(splitsOf(await grow(data)));
    });

    test("is not misled by rows of next to no weight", async () => {
      const [x, noise] = [5, 6].map((seed) => draw(seed, 300, (random) => random()));
      const isLight = (row) => noise[row] > 0.9;
      const data = TABLES[task].of(
        { noise, x },
        x.map((value, row) => Number(value > 0.5 !== isLight(row))),
      );
      const tree = await grow(
        withWeights(
          data,
          x.map((_, row) => (isLight(row) ? 1e-30 : 1)),
        ),
        { maxDepth: 1 },
      );
      expect([...usedColumns(tree)]).toContain("x");
      const wrong = predictions(tree, data).filter(
        (value, row) => !isLight(row) && value > 0.5 !== x[row] > 0.5,
      );
      expect(wrong.length).toBeLessThan(10);
    });
  },
);

// The others draw random numbers, or have rules that count rows: a test of significance, or a price in errors.
describe.each([
  ["cart", {}],
  ["cart", { maxDepth: "none", maxLeaves: 9 }],
  ["cart", { maxDepth: "none", alpha: 0.002 }],
  ["id3", { maxDepth: "none" }],
  ["id3", { multiway: true }],
  ["tao", {}],
  ["tao", { maxDepth: "none", maxLeaves: 6 }],
  ["tao", { start: "id3" }],
  ["gosdt", {}],
])("%s with %j", (id, options) => {
  const learner = findLearner(id);
  const grow = (data) => learner.fit(data, { maxDepth: 4, seed: 0, ...options });

  test.each(options.start ? ["classification"] : learner.tasks)(
    "a whole weight gives the tree of repeating the row: %s",
    async (task) => {
      for (let seed = 0; seed < 24; seed++) {
        const shape = {
          rows: 40 + 5 * seed,
          classes: 2 + (seed % 3),
          levels: seed % 4 ? 5 : 15,
          missingShare: 0.1 * (seed % 2),
        };
        const data = withCosts(TABLES[task].random(seed, shape), seed % 5 ? undefined : [1, 3]);
        const times = draw(seed + 100, data.rows, (random) => 1 + randomIndex(random, 4));
        const [weighted, expanded] = [
          await grow(withWeights(data, times)),
          await grow(repeated(data, times)),
        ];
        expect(splitsOf(weighted), `seed ${seed}`).toEqual(splitsOf(expanded));
        expect(weighted.nodes.map(({ weight }) => weight)).toEqual(expanded.nodes.map(({ rows }) => rows));
        expect(predictions(weighted, data)).toEqual(
          predictions(expanded, data).map((value) => expect.closeTo(value, 9)),
        );
      }
    },
  );
});
