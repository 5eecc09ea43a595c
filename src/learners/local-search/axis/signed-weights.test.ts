import { expect, test } from "vitest";
import { randomIndex, seededRandom } from "../../../core/random.ts";
import { allRows } from "../../../table/dataset.ts";
import { RankedColumn } from "./ranks.ts";
import { WeightTallier } from "./signed-weights.ts";

const ROWS = 100_000;
const random = seededRandom(0);
const values = Float64Array.from({ length: ROWS }, () =>
  random() < 0.05 ? Number.NaN : randomIndex(random, 300_000),
);
const column = new RankedColumn({ schema: { name: "x", type: "number" }, values });
const distinct = Float64Array.from(new Set(values.filter((value) => !Number.isNaN(value)))).sort();
const tallier = new WeightTallier(ROWS);

test.each([
  ["many errors", 0.8, [-1, 1]],
  ["other errors", 0.5, [-1, 1]],
  ["few errors", 0.01, [-1, 1]],
  ["many squared errors", 0.8, [-1, 1, 0.25]],
])("the signed weights of %s are summed for each value", (_, share, sizes) => {
  const care = allRows(ROWS).filter(() => random() < share);
  const signedWeights = Float64Array.from(care, () => sizes[randomIndex(random, sizes.length)]);
  const sums = new Map();
  for (const [i, row] of care.entries())
    sums.set(values[row], (sums.get(values[row]) ?? 0) + signedWeights[i]);
  const ranks = [...distinct.keys()].filter((rank) => sums.get(distinct[rank]));

  const found = tallier.tally(column, { care, signedWeights });
  expect([...found.ranks]).toEqual(ranks);
  expect([...found.weights]).toEqual(ranks.map((rank) => sums.get(distinct[rank])));
  expect(found.missingWeight).toBe(sums.get(Number.NaN));
});
