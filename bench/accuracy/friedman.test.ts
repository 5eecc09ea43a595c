import { expect, test } from "vitest";
import { holm } from "../../src/evaluate/contrasts.ts";
import recorded from "../../src/evaluate/fixtures/metrics.json";
import { friedmanHolm } from "./friedman.ts";

const near = (value) => expect.closeTo(value, 10);

test.each(recorded.friedman)("Friedman's test matches SciPy with ties, case %#", (expected) => {
  const result = friedmanHolm(expected.scores);
  expect(result.meanRanks).toEqual(expected.meanRanks.map(near));
  expect(result.statistic).toBeCloseTo(expected.statistic, 10);
  expect(result.p / expected.p).toBeCloseTo(1, 8);
  expect(result.pAgainstControl).toEqual([1, ...holm(expected.unadjusted)].map(near));
});

test("learners that always tie are not told apart", () => {
  expect(
    friedmanHolm(
      [
        [1, 1],
        [2, 2],
      ],
      1,
    ),
  ).toMatchObject({ p: 1, pAgainstControl: [1, 1] });
});
