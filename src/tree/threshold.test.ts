import fc from "fast-check";
import { expect, test } from "vitest";
import { dateCutBetween, midpoint, numberCutBetween } from "./threshold.ts";

const anyDouble = fc.double({ noNaN: true });
const nextUp = (value) =>
  new Float64Array(BigInt64Array.of(new BigInt64Array(Float64Array.of(value).buffer)[0] + 1n).buffer)[0];
const pairs = fc
  .oneof(
    fc.tuple(anyDouble, anyDouble),
    anyDouble.map((value) => [value, nextUp(value)]),
  )
  .map((pair) => pair.toSorted((a, b) => a - b))
  .filter(([low, high]) => low < high && high > -Number.MAX_VALUE);

test("a midpoint and its rounding are finite, and part any two doubles", () => {
  const property = fc.property(pairs, ([low, high]) => {
    const middle = midpoint(low, high);
    return [middle, numberCutBetween(low, high, middle)].every(
      (cut) => Number.isFinite(cut) && low <= cut && cut < high,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([
  [1, 2, 1.5],
  [1.5e308, 1.7e308, 1.6e308],
  [1, 1 + Number.EPSILON, 1],
  [3, Infinity, 3],
  [-Infinity, Infinity, 0],
])("the midpoint of %d and %d is %d", (low, high, middle) => {
  expect(midpoint(low, high)).toBe(middle);
});

test.each([
  [16.7, 16.8, 16.75],
  [244.1, 244.2, 244.15],
  [1.9, 3, 2.4],
  [1, 8, 4],
  [-8, -1, -5],
  [0.1234, 0.1239, 0.1236],
  [95, 104, 100],
  [-0.31, 0.29, 0],
  [0.5488135039273248, 0.5680445610939323, 0.56],
])("the cut between %d and %d is %d", (low, high, cut) => {
  expect(numberCutBetween(low, high, midpoint(low, high))).toBe(cut);
});

test.each([
  ["2024-03-01T00:00Z", "2024-03-02T00:00Z", "2024-03-01T00:00Z"],
  ["2024-03-01T00:00Z", "2024-03-12T00:00Z", "2024-03-06T00:00Z"],
  ["2024-03-01T14:00Z", "2024-03-02T10:00Z", "2024-03-02T01:00Z"],
  ["2024-03-01T09:10Z", "2024-03-01T10:05Z", "2024-03-01T09:37Z"],
  ["1969-07-20T20:17:10Z", "1969-07-20T20:18:20Z", "1969-07-20T20:17:45Z"],
])("the cut between %s and %s is %s", (...dates) => {
  const [low, high, cut] = dates.map(Date.parse);
  expect(dateCutBetween(low, high, midpoint(low, high))).toBe(cut);
});
