import fc from "fast-check";
import { expect, test } from "vitest";
import { Pacer } from "../../../core/pacer.ts";
import { randomIndex, seededRandom } from "../../../core/random.ts";
import { allRows, type Feature, isCategory } from "../../../table/dataset.ts";
import { Partitioner } from "../../core/growth/partitioner.ts";
import { NO_STATS, newNode } from "../../core/node.ts";
import { randomClassTable } from "../../testing/tables.ts";
import { LeafSizes } from "../leaf-sizes.ts";
import { misrouted, type ReducedProblem } from "../reduced-problem.ts";
import { axisStep } from "./axis-step.ts";

const sidesOf = ({ split, isFlipped }, data, rows) =>
  new Partitioner(data).sides(split, rows).map((side) => side ^ isFlipped);

/** The least cost of any test on one column, tried both ways round and with missing values on each side. */
function enumerate(feature: Feature, problem: ReducedProblem): number {
  const { values } = feature;
  const tests = isCategory(feature)
    ? Array.from({ length: 32 }, (_, mask) => (value: number) => (mask >> value) & 1)
    : Array.from(problem.care, (row) => (value: number) => Number(value > values[row]));
  const costs = tests.flatMap((sideOf) =>
    [0, 1, 2, 3].map((choice) => {
      const sides = Uint8Array.from(
        problem.care,
        (row) => (Number.isNaN(values[row]) ? choice >> 1 : sideOf(values[row])) ^ (choice & 1),
      );
      return misrouted(problem, sides);
    }),
  );
  return Math.min(...costs);
}

test("solves the reduced problem as well as enumeration does", async () => {
  const cases = fc.record({
    seed: fc.nat(),
    careShare: fc.constantFrom(0.02, 0.1, 0.3),
    missingShare: fc.constantFrom(0, 0.3),
  });
  await fc.assert(
    fc.asyncProperty(cases, async ({ seed, careShare, missingShare }) => {
      const random = seededRandom(seed + 1);
      const data = randomClassTable(seed, { rows: 200, missingShare });
      const rows = allRows(data.rows);
      const care = rows.filter(() => random() < careShare);
      const signedWeights = Float64Array.from(care, () => [-2, -1, 1, 2.5][randomIndex(random, 4)]);
      const problem = {
        children: [newNode(), newNode()],
        rows,
        leftCount: 100,
        care,
        signedWeights,
        penalty: 0,
      };
      // Sending every row one way is pruning's business, so a test has to beat that.
      const oneWay = Math.min(
        ...[0, 1].map((side) => misrouted(problem, new Uint8Array(care.length).fill(side))),
      );
      for (const feature of data.features) {
        const found = await axisStep({ ...data, features: [feature] })(problem, oneWay, new Pacer());
        expect(found ? misrouted(problem, sidesOf(found, data, care)) : oneWay).toBe(
          Math.min(oneWay, enumerate(feature, problem)),
        );
      }
    }),
    { seed: 1, numRuns: 120 },
  );
});

test("under a least leaf size, it finds the best of the thresholds that keep to it", async () => {
  let bound = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = seededRandom(seed + 1);
    const data = randomClassTable(seed, { rows: 80, missingShare: seed % 2 ? 0.2 : 0 });
    const [rows, minLeaf] = [allRows(data.rows), 5 + (seed % 12)];
    const care = rows.filter(() => random() < 0.5);
    const signedWeights = Float64Array.from(care, () => [-2, -1, 1, 2.5][randomIndex(random, 4)]);
    const noise = data.features[3].values;
    const split = { kind: "threshold", column: "noise", threshold: 0.5, missing: 0 } as const;
    const children = [newNode(), newNode(NO_STATS, split, [newNode(), newNode()])];
    const leafSizes = new LeafSizes(data.rows, { minLeaf }, new Partitioner(data));
    leafSizes.enter(children, rows);
    const problem = { split, children, rows, leftCount: 0, care, signedWeights, penalty: 0, leafSizes };
    const costOf = (sides: Uint8Array, least = minLeaf): number => {
      const sizes = [0, 0, 0];
      for (const row of rows) sizes[sides[row] * (noise[row] > 0.5 ? 2 : 1)]++;
      return Math.min(...sizes) < least
        ? Infinity
        : misrouted(
            problem,
            Uint8Array.from(care, (row) => sides[row]),
          );
    };
    const oneWay = Math.min(...[0, 1].map((side) => costOf(new Uint8Array(data.rows).fill(side), 0)));

    for (const feature of data.features.filter((feature) => !isCategory(feature))) {
      const routings = [...feature.values].flatMap((cut) =>
        [0, 1, 2, 3].map((choice) =>
          Uint8Array.from(
            feature.values,
            (value) => (Number.isNaN(value) ? choice >> 1 : Number(value > cut)) ^ (choice & 1),
          ),
        ),
      );
      const leastAt = (least: number): number =>
        Math.min(oneWay, ...routings.map((sides) => costOf(sides, least)));
      const found = await axisStep({ ...data, features: [feature] })(problem, oneWay, new Pacer());
      expect(found ? costOf(sidesOf(found, data, rows)) : oneWay).toBe(leastAt(minLeaf));
      bound += Number(leastAt(minLeaf) > leastAt(0));
    }
  }
  expect(bound).toBeGreaterThan(30);
});
