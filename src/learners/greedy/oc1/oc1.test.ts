import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { leafCount } from "../../../tree/shape.ts";
import { errorsOf, rowsByNode } from "../../testing/rows.ts";
import { classTable, randomClassTable, withCosts } from "../../testing/tables.ts";
import { oc1 } from "./oc1.ts";

/** Breiman's twoing value, as printed. */
function twoingOf(sides, { labels, classes, costs }) {
  const weightOf = (rows) => rows.reduce((sum, row) => sum + (costs?.[labels[row]] ?? 1), 0);
  const [left, right] = sides.map(weightOf);
  if (left === 0 || right === 0) return 0;
  const shareOf = (rows, label) => weightOf(rows.filter((row) => labels[row] === label)) / weightOf(rows);
  const distance = classes.reduce(
    (sum, _, label) => sum + Math.abs(shareOf(sides[0], label) - shareOf(sides[1], label)),
    0,
  );
  return ((left * right) / (left + right) ** 2) * distance ** 2;
}

/** Over every threshold, and each level against the rest, with missing values on either side. */
function bestAxisTwoing(rows, { features, target }) {
  let best = 0;
  for (const { schema, values } of features) {
    for (const cut of new Set(rows.map((row) => values[row]))) {
      for (const missingLeft of [false, true]) {
        const passes = (value) => (schema.type === "category" ? value === cut : value <= cut);
        const goesLeft = (row) => (Number.isNaN(values[row]) ? missingLeft : passes(values[row]));
        best = Math.max(
          best,
          twoingOf([rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))], target),
        );
      }
    }
  }
  return best;
}

test("no split is worse by twoing than the best on one column, and a hyperplane is strictly better", async () => {
  const problems = fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 10, max: 90 }),
    classes: fc.integer({ min: 2, max: 4 }),
    missingShare: fc.constantFrom(0, 0.15),
    costs: fc.constantFrom(undefined, [1, 4, 0.5]),
  });
  let hyperplanes = 0;
  await fc.assert(
    fc.asyncProperty(problems, async ({ seed, costs, ...shape }) => {
      const data = withCosts(randomClassTable(seed, { ...shape, levels: 3 }), costs);
      const tree = await oc1.fit(data, { maxDepth: 2, seed });
      const reached = rowsByNode(tree, data);
      for (const [node, { split, children }] of tree.nodes.entries()) {
        if (!split) continue;
        const sides = children.map((child) => reached[child]);
        const gain = twoingOf(sides, data.target) - bestAxisTwoing(reached[node], data);
        if (split.kind === "oblique") {
          hyperplanes++;
          expect(gain).toBeGreaterThan(0);
        } else {
          expect(gain).toBeCloseTo(0, 9);
        }
      }
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(hyperplanes).toBeGreaterThan(30);
});

function slanted(noise) {
  const random = seededRandom(3);
  const [x, y, z] = [0, 1, 2].map(() => Array.from({ length: 400 }, random));
  const labels = x.map((_, row) => Number(x[row] + 2 * y[row] - z[row] > 1 !== random() < noise));
  return classTable({ x, y, z }, labels);
}

test("one split finds a slanted boundary", async () => {
  const data = slanted(0);
  expect(errorsOf(await oc1.fit(data, { maxDepth: 1, seed: 0 }), data)).toBeLessThanOrEqual(2);
});

test("pruning takes away the splits that fit noise", async () => {
  const fit = (prune) => oc1.fit(slanted(0.1), { maxDepth: "none", seed: 0, prune });
  expect(leafCount(await fit(false))).toBeGreaterThan(20);
  expect(leafCount(await fit(true))).toBeLessThanOrEqual(4);
});
