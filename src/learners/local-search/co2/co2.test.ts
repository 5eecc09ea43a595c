import fc from "fast-check";
import { expect, test } from "vitest";
import { Pacer } from "../../../core/pacer.ts";
import { gaussian, seededRandom } from "../../../core/random.ts";
import { allRows } from "../../../table/dataset.ts";
import { growGreedily } from "../../core/growth/builders.ts";
import { Partitioner } from "../../core/growth/partitioner.ts";
import { Design } from "../../core/linear/design.ts";
import { randomPlane } from "../../core/linear/plane.ts";
import { cart } from "../../greedy/cart/cart.ts";
import { errorsOf } from "../../testing/rows.ts";
import { classTable, randomClassTable } from "../../testing/tables.ts";
import { batchOf } from "./batch.ts";
import { co2 } from "./co2.ts";
import { Descent } from "./descent.ts";

const growCart = (data, maxDepth) =>
  growGreedily(data, { maxDepth, maxLeaves: Infinity, minLeaf: 1 }, {}, {});

/** A tree of CART's shape, with random planes at most of its forks. */
async function randomDescent(data, seed, maxDepth, norm) {
  const random = seededRandom(seed);
  const design = new Design(data.features, data.rows);
  const rows = allRows(data.rows);
  const gateOf = (split) =>
    random() < 0.8 ? randomPlane(design.width, random) : new Partitioner(data).sides(split, rows);
  const descent = new Descent(
    await growCart(data, maxDepth),
    gateOf,
    batchOf(design, data.target, rows),
    norm,
  );
  descent.fitLeaves();
  return descent;
}

const gapsOf = (descent, rows) =>
  Array.from({ length: rows }, (_, row) => descent.boundOf(row) - descent.lossOf(row));

test("no row's bound is below its loss, before descent or after", async () => {
  const problems = fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 20, max: 120 }),
    classes: fc.integer({ min: 2, max: 4 }),
    maxDepth: fc.integer({ min: 1, max: 4 }),
    norm: fc.constantFrom(0.1, 1, 10, 100),
  });
  let loose = 0;
  await fc.assert(
    fc.asyncProperty(problems, async ({ seed, maxDepth, norm, ...shape }) => {
      const descent = await randomDescent(randomClassTable(seed, shape), seed, maxDepth, norm);
      const before = gapsOf(descent, shape.rows);
      await new Pacer().finish(descent.run(3, seededRandom(seed), 0.02));
      const gaps = [...before, ...gapsOf(descent, shape.rows)];
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0);
      loose += gaps.filter((gap) => gap > 0).length;
    }),
    { seed: 1, numRuns: 80 },
  );
  expect(loose).toBeGreaterThan(500);
});

test("the bound is the worst of the leaves one changed decision away, less twice that decision's margin", async () => {
  const [data, norm, random] = [randomClassTable(5, { rows: 150, classes: 3 }), 2, seededRandom(5)];
  const design = new Design(data.features, data.rows);
  const batch = batchOf(design, data.target, allRows(data.rows));
  const root = await growCart(data, 3);
  const planes = new Map();
  const planeOf = (fork) => planes.set(fork, randomPlane(design.width, random)).get(fork);
  const descent = new Descent(root, planeOf, batch, norm);
  descent.fitLeaves();

  const marginOf = (fork, row) => {
    const { weights, bias } = planes.get(fork);
    const sum = weights.reduce((all, weight, i) => all + weight * batch.inputs[row * batch.width + i], bias);
    return (sum * Math.sqrt(norm)) / Math.hypot(...weights);
  };
  const leafOf = (node, row, flipped) => {
    const { split: fork, children } = node;
    if (!fork) return node;
    return leafOf(marginOf(fork, row) > 0 !== (fork === flipped) ? children[1] : children[0], row, flipped);
  };
  const { labels } = data.target;
  const lossAt = (leaf, label) => {
    const here = labels.filter((_, row) => leafOf(root, row) === leaf);
    return -Math.log((here.filter((other) => other === label).length + 1 / 3) / (here.length + 1));
  };
  for (const [row, label] of labels.entries()) {
    const loss = lossAt(leafOf(root, row), label);
    const flips = [...planes.keys()].map(
      (fork) => lossAt(leafOf(root, row, fork), label) - 2 * Math.abs(marginOf(fork, row)),
    );
    expect(descent.lossOf(row)).toBeCloseTo(loss, 9);
    expect(descent.boundOf(row)).toBeCloseTo(Math.max(loss, ...flips), 9);
  }
});

test("the bound closes on the loss as the norm grows", async () => {
  const data = randomClassTable(1, { rows: 200, classes: 3 });
  const totals = [];
  for (const norm of [0.01, 1, 100, 1e12])
    totals.push(gapsOf(await randomDescent(data, 1, 3, norm), data.rows).reduce((sum, gap) => sum + gap));
  expect(totals).toEqual(totals.toSorted((a, b) => b - a));
  expect(totals[0]).toBeGreaterThan(10);
  expect(totals.at(-1)).toBe(0);
});

test("on a slanted boundary it makes under a third of CART's errors", async () => {
  const random = seededRandom(2);
  const [x, y, z] = [0, 1, 2].map(() => Array.from({ length: 600 }, () => gaussian(random)));
  const data = classTable(
    { x, y, z },
    x.map((_, row) => Number(x[row] + y[row] - z[row] > 0)),
  );
  const [ours, greedy] = await Promise.all(
    [co2, cart].map((each) => each.fit(data, { maxDepth: 2, seed: 0 })),
  );
  expect(errorsOf(ours, data)).toBeLessThan(errorsOf(greedy, data) / 3);
});
