import fc from "fast-check";
import { expect, test } from "vitest";
import { Pacer } from "../../core/pacer.ts";
import { randomIndex, seededRandom } from "../../core/random.ts";
import { allRows, type Feature, isCategory } from "../../table/dataset.ts";
import { featureLookup } from "../../tree/route.ts";
import { randomClassTable } from "../testing/tables.ts";
import { axisStep } from "./axis-step.ts";
import { columnTest } from "./node.ts";
import { misrouted, type ReducedProblem } from "./reduced-problem.ts";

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
      const held = columnTest({ kind: "missing", column: "noise" }, featureLookup(data.features));
      const fork = { test: held, left: { terms: 0 }, right: { terms: 0 } };
      const problem = { fork, rows, leftCount: 100, care, signedWeights, penalty: 0 };
      // Sending every row one way is pruning's business, so a test has to beat that.
      const oneWay = Math.min(
        ...[0, 1].map((side) => misrouted(problem, new Uint8Array(care.length).fill(side))),
      );
      for (const feature of data.features) {
        const found = await axisStep({ ...data, features: [feature] })(problem, oneWay, new Pacer());
        const sides = new Uint8Array(care.length);
        found?.route(care, sides);
        expect(found ? misrouted(problem, sides) : oneWay).toBe(
          Math.min(oneWay, enumerate(feature, problem)),
        );
      }
    }),
    { seed: 1, numRuns: 120 },
  );
});
