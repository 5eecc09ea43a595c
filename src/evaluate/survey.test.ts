import { expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { allRows } from "../table/dataset.ts";
import { surveyMean, surveyShare } from "./survey.ts";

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

test.each([
  ["8 groups", 8, 1, 1],
  ["30 groups and uneven weights", 30, 50, 1],
  ["30 groups that span two strata", 30, 1, 2],
])("with %s, the interval holds the true mean about 95 times in 100", (_, count, spread, layers) => {
  const random = seededRandom(1);
  const rows = allRows(240);
  const groups = Float64Array.from(rows, (row) => row % count);
  const strata = layers === 1 ? [rows] : [rows.subarray(0, 60), rows.subarray(60)];
  let covered = 0;
  for (let draw = 0; draw < 2000; draw++) {
    const levels = Array.from({ length: count }, random);
    const values = groups.map((group) => levels[group] + random());
    const weights = Float64Array.from(rows, () => spread ** random());
    const { low, high } = surveyMean(strata, values, { weights, groups });
    covered += Number(low <= 1 && 1 <= high);
  }
  expect(covered / 2000).toBeGreaterThan(0.93);
  expect(covered / 2000).toBeLessThan(0.97);
});

test("one row, or one group, gives a mean no interval", () => {
  const values = Float64Array.of(1, 2, 3);
  expect(surveyMean([allRows(1)], values, {})).toBeUndefined();
  expect(surveyMean([allRows(3)], values, { groups: new Float64Array(3) })).toBeUndefined();
});
