import { expect, test } from "vitest";
import { correctedPairedTest, holm } from "./contrasts.ts";
import recorded from "./fixtures/metrics.json";
import { correctedInterval, shareInterval } from "./intervals.ts";

const near = (value) => expect.closeTo(value, 10);

test.each(recorded.wilson)("the interval for $right of $rows is SciPy's", ({ right, rows, low, high }) => {
  expect(shareInterval(right / rows, rows)).toEqual({ low: near(low), high: near(high) });
});

test.each(recorded.paired)("the corrected test and interval match SciPy, case %#", (expected) => {
  const { differences, testToTrain, p, low, high } = expected;
  expect(correctedPairedTest(differences, testToTrain) / p).toBeCloseTo(1, 8);
  expect(correctedInterval(differences, testToTrain)).toEqual({ low: near(low), high: near(high) });
});

test("Holm's adjustment steps down, never falls, and keeps the order given", () => {
  expect(holm([0.04, 0.01, 0.03, 0.7, 0.005])).toEqual([0.09, 0.04, 0.09, 0.7, 0.025].map(near));
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});

test("learners that always tie are not told apart", () => {
  expect(correctedPairedTest([0, 0, 0], 0.25)).toBe(1);
});
