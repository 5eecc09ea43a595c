import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gaussian, seededRandom } from "../../../core/random.ts";
import type { Dataset } from "../../../table/dataset.ts";
import { predictValues } from "../../../tree/outputs.ts";
import { leafCount } from "../../../tree/shape.ts";
import type { Tree } from "../../../tree/tree.ts";
import { errorUnit } from "../../core/error-unit.ts";
import { cart } from "../../greedy/cart/cart.ts";
import { findLearner } from "../../registry.ts";
import { numberTable, randomClassTable, randomNumberTable, withCosts } from "../../testing/tables.ts";

const [tao, taoOblique] = ["tao", "tao-oblique"].map(findLearner);

/** The errors' share of all the rows' costs, or the squared error as a share of the variance, from the finished tree's own predictions. */
function lossOf(tree: Tree, { features, rows, target }: Dataset): number {
  const predicted = predictValues(tree, features, rows);
  if (target.task === "classification") {
    const costOf = (labels: Int32Array): number =>
      labels.reduce((sum, label) => sum + (target.costs?.[label] ?? 1), 0);
    return costOf(target.labels.filter((label, row) => label !== predicted[row])) / costOf(target.labels);
  }
  const squares = predicted.reduce((sum, value, row) => sum + (value - target.values[row]) ** 2, 0);
  return squares / rows / (Number(tree.nodes[0].deviation) ** 2 || 1);
}

function termsOf({ nodes }: Tree): number {
  return nodes.reduce(
    (sum, { split }) => sum + (split?.kind === "oblique" ? split.terms.length : Number(split !== undefined)),
    0,
  );
}

const tables = fc
  .record({
    seed: fc.nat(),
    rows: fc.integer({ min: 2, max: 250 }),
    classes: fc.integer({ min: 2, max: 4 }),
    missingShare: fc.constantFrom(0, 0.2),
    make: fc.constantFrom(randomClassTable, randomNumberTable),
    costs: fc.constantFrom(undefined, [0.3, 7, 1]),
  })
  .map(({ seed, make, costs, ...shape }) => withCosts(make(seed, shape), costs));

describe.each([tao, taoOblique])("$id", (learner) => {
  test("the objective never rises, and ends at the finished tree's", async () => {
    const settings = fc.record({
      seed: fc.nat(),
      maxDepth: fc.constantFrom(1, 2, 3, 5, "none" as const),
      penalty: fc.constantFrom(0, 0.05, 1, 4),
      passes: fc.constantFrom(1, 30),
      leaves: fc.constantFrom("constant", "linear"),
      minLeaf: fc.constantFrom(1, 1, 9),
      maxLeaves: fc.constantFrom(undefined, undefined, 3, 6),
    });
    await fc.assert(
      fc.asyncProperty(tables, settings, async (data, options) => {
        const tree = await learner.fit(data, options);
        const objectives = tree.report?.objectiveByPass ?? [];
        expect(objectives.length).toBeGreaterThan(1);
        for (const [pass, objective] of objectives.slice(1).entries()) {
          expect(objective).toBeLessThanOrEqual(objectives[pass] + 1e-9);
        }
        expect(objectives.at(-1)).toBeCloseTo(
          lossOf(tree, data) + (options.penalty * errorUnit(data.target) * termsOf(tree)) / data.rows,
          8,
        );
        expect(tree.nodes.every((node) => node.rows >= Math.min(options.minLeaf, data.rows))).toBe(true);
        expect(leafCount(tree)).toBeLessThanOrEqual(options.maxLeaves ?? Infinity);
      }),
      { seed: 1, numRuns: 80 },
    );
  });

  test.each([{ maxDepth: 3 }, { maxDepth: 6, maxLeaves: 6, minLeaf: 5 }])(
    "without a penalty it never loses more than CART on the training rows, and often less: %j",
    async (limits) => {
      let wins = 0;
      for (const data of fc.sample(tables, { seed: 2, numRuns: 40 })) {
        const options = { ...limits, seed: 0, penalty: 0 };
        const saved =
          lossOf(await cart.fit(data, options), data) - lossOf(await learner.fit(data, options), data);
        expect(saved).toBeGreaterThan(-1e-9);
        wins += Number(saved > 1e-9);
      }
      expect(wins).toBeGreaterThan(10);
    },
  );

  test.each([1, 1e-150, 1e150])("linear leaves recover two exact laws, in units of %d", async (unit) => {
    const random = seededRandom(3);
    const x = Array.from({ length: 300 }, () => 1000 + 10 * random());
    const kind = x.map((_, row) => (row % 2 ? "a" : "b"));
    const y = x.map((value, row) => unit * (kind[row] === "a" ? 3 * value - 2000 : 500 - 0.5 * value));
    const data = numberTable({ x, kind, noise: x.map(random) }, y);
    const { nodes } = await learner.fit(data, { maxDepth: 1, seed: 0, leaves: "linear", penalty: 0 });
    const laws = nodes
      .slice(1)
      .map(({ linear }) => [
        ...(linear?.terms ?? []).map((term) => term.weight / unit),
        Number(linear?.intercept) / unit,
      ]);
    expect(laws.sort((a, b) => b[0] - a[0])).toEqual([
      [expect.closeTo(3, 6), expect.closeTo(-2000, 3)],
      [expect.closeTo(-0.5, 6), expect.closeTo(500, 3)],
    ]);
  });

  test("auto finds a step under noise, and does not fit the noise", async () => {
    const random = seededRandom(4);
    const x = Array.from({ length: 600 }, random);
    const data = numberTable(
      { x, noise: x.map(random) },
      x.map((value) => 3 * Number(value > 0.3) + gaussian(random)),
    );
    const tree = await learner.fit(data, { maxDepth: "auto", seed: 0 });
    expect(tree.nodes[0].split).toMatchObject({ column: "x", threshold: expect.closeTo(0.3, 1) });
    expect(leafCount(tree)).toBeLessThanOrEqual(4);
    expect(tree.report?.chosen?.penalty).toBeGreaterThan(0);
  });
});
