import { expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { leafCount } from "../../../tree/shape.ts";
import { gosdt } from "../../gosdt/gosdt.ts";
import { cart } from "../../greedy/cart/cart.ts";
import { errorsOf } from "../../testing/rows.ts";
import { classTable, randomClassTable } from "../../testing/tables.ts";
import { oct, octOblique } from "./oct.ts";

const errorsBy = async (learner, data, options) =>
  errorsOf(await learner.fit(data, { seed: 0, ...options }), data);

function uniformColumns(count, rows) {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => Array.from({ length: rows }, random));
}

test("at depth 2 it never beats the proved optimum, and reaches it on nine small tables in ten", async () => {
  const TABLES = 60;
  const excess = { oct: [], cart: [] };
  for (let seed = 0; seed < TABLES; seed++) {
    const shape = { rows: 40 + 3 * seed, classes: 2 + (seed % 3), missingShare: 0.1 * (seed % 2) };
    const data = randomClassTable(seed, shape);
    const optimum = await errorsBy(gosdt, data, { maxDepth: 2, lambda: 0 });
    for (const learner of [oct, cart])
      excess[learner.id].push((await errorsBy(learner, data, { maxDepth: 2 })) - optimum);
  }
  const reached = (all) => all.filter((errors) => errors === 0).length / TABLES;
  expect(Math.min(...excess.oct)).toBe(0);
  expect(reached(excess.oct)).toBeGreaterThanOrEqual(0.9);
  expect(reached(excess.cart)).toBeLessThan(0.5);
});

test("finds the parity of three columns, which gives a greedy learner nothing to go on", async () => {
  const [a, b, c, noise] = uniformColumns(4, 400);
  const data = classTable(
    { noise, a, b, c },
    a.map((_, row) => (a[row] > 0.5) ^ (b[row] > 0.5) ^ (c[row] > 0.5)),
  );
  expect(await errorsBy(oct, data, { maxDepth: 3 })).toBe(0);
  expect(await errorsBy(cart, data, { maxDepth: 3 })).toBeGreaterThan(80);
});

test("a larger penalty gives a smaller tree", async () => {
  const data = randomClassTable(1, { rows: 300, classes: 3 });
  const leaves = [];
  for (const penalty of [0, 5, 300])
    leaves.push(leafCount(await oct.fit(data, { maxDepth: 3, seed: 0, penalty })));
  expect(leaves[0]).toBeGreaterThan(leaves[1]);
  expect(leaves[1]).toBeGreaterThan(leaves[2]);
  expect(leaves[2]).toBe(1);
});

test("the oblique form finds a slanted boundary, and leaves out a column of noise", async () => {
  const [x, y, noise] = uniformColumns(3, 400);
  const data = classTable(
    { x, y, noise },
    x.map((_, row) => Number(x[row] > y[row])),
  );
  const tree = await octOblique.fit(data, { maxDepth: 1, seed: 0 });
  expect(errorsOf(tree, data)).toBeLessThanOrEqual(2);
  expect(tree.nodes[0].split.terms.map(({ column }) => column)).toEqual(["x", "y"]);
});
