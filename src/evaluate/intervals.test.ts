import { expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { allRows } from "../table/dataset.ts";
import { surveyShare } from "./intervals.ts";

test("plain rows get Wilson's interval, and so do equal weights and groups of one", () => {
  // Newcombe (1998), table I: 81 of 263.
  const wilson = { value: 81 / 263, low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) };
  const filled = (value) => new Float64Array(263).fill(value);
  for (const design of [{}, { weights: filled(2) }, { groups: filled(NaN) }])
    expect(surveyShare(allRows(263), (row) => row < 81, design)).toEqual(wilson);
});

test("where no row is a miss, a group of many rows counts as one", () => {
  const groups = Float64Array.from(allRows(100), (row) => row % 10);
  const { low } = surveyShare(allRows(10), () => true, {});
  expect(surveyShare(allRows(100), () => true, { groups }).low).toBeCloseTo(low);
});

test.each([
  ["8 groups", 8, 1],
  ["30 groups", 30, 1],
  ["30 groups and uneven weights", 30, 50],
  ["uneven weights", 240, 50],
])("with %s, the interval holds the true share about 95 times in 100", (_, count, spread) => {
  const random = seededRandom(1);
  const rows = allRows(240);
  const groups = Float64Array.from(rows, (row) => row % count);
  let covered = 0;
  for (let draw = 0; draw < 500; draw++) {
    // Each group has a rate of its own, and their mean is 2/3.
    const rates = Array.from({ length: count }, () => Math.sqrt(random()));
    const hits = Array.from(groups, (group) => random() < rates[group]);
    const weights = Float64Array.from(rows, () => spread ** random());
    const { low, high } = surveyShare(rows, (row) => hits[row], { weights, groups });
    covered += Number(low <= 2 / 3 && 2 / 3 <= high);
  }
  expect(covered / 500).toBeGreaterThan(0.93);
  expect(covered / 500).toBeLessThan(0.99);
});
