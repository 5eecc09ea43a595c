import { expect, test } from "vitest";
import { gaussian, seededRandom } from "../../../core/random.ts";
import type { ObliqueSplit } from "../../../tree/tree.ts";
import { findLearner } from "../../registry.ts";
import { classTable } from "../../testing/tables.ts";

const taoOblique = findLearner("tao-oblique");

const random = seededRandom(1);
const draw = (mean: number, deviation: number): number[] =>
  Array.from({ length: 1000 }, () => mean + deviation * gaussian(random));
const noise = { a: draw(0, 1), b: draw(5, 100), c: draw(0, 0.01) };

test("finds a slanted boundary in the user's units, and leaves the noise out", async () => {
  const [income, debt] = [draw(50_000, 10_000), draw(20, 5)];
  const labels = income.map((value, row) => (value - 2000 * debt[row] > 10_000 ? "lend" : "refuse"));
  const tree = await taoOblique.fit(classTable({ income, debt, ...noise }, labels), {
    maxDepth: 2,
    seed: 0,
    penalty: 10,
  });
  const { terms, threshold } = tree.nodes[0].split as ObliqueSplit;
  expect(tree.nodes).toHaveLength(3);
  expect(terms.map((term) => term.column)).toEqual(["income", "debt"]);
  expect(terms[1].weight / terms[0].weight / -2000).toBeCloseTo(1, 1);
  expect(threshold / terms[0].weight / 10_000).toBeCloseTo(1, 0);
});

test("writes a boundary on one column as a plain threshold", async () => {
  const tree = await taoOblique.fit(
    classTable(
      noise,
      noise.b.map((value) => (value > 40 ? "high" : "low")),
    ),
    { maxDepth: 2, seed: 0 },
  );
  expect(tree.nodes.map((node) => node.split?.kind)).toEqual(["threshold", undefined, undefined]);
});
