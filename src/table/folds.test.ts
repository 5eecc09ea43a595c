import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../core/input-error.ts";
import { countClasses } from "../tree/assemble.ts";
import { holdOut, makeFolds } from "./folds.ts";

function labelled(labels) {
  const feature = { schema: { name: "x", type: "number" }, values: new Float64Array(labels.length) };
  const target = { task: "classification", classes: ["a", "b", "c", "d"], labels: Int32Array.from(labels) };
  return { rows: labels.length, features: [feature], target };
}

const alternating = (rows) => labelled(Array.from({ length: rows }, (_, row) => row % 2));
const by = (kind, values) => ({ kind, column: "key", values: Float64Array.from(values) });
const ascending = (rows) => [...rows].sort((a, b) => a - b);
const spread = (counts) => Math.max(...counts) - Math.min(...counts);
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 0, numRuns: 200 });

const labels = fc.array(fc.constantFrom(0, 0, 0, 0, 1, 1, 2, 3), {
  minLength: 2,
  maxLength: 80,
  size: "max",
});
const keys = fc
  .array(fc.oneof({ arbitrary: fc.nat(12), weight: 9 }, fc.constant(Number.NaN)), {
    maxLength: 60,
    size: "max",
  })
  .map((values) => [3, 7, ...values]);
const share = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);

describe("at random", () => {
  test("a hold-out parts all the rows, and every class keeps a training row", () => {
    check(labels, share, fc.nat(), (labels, testShare, seed) => {
      const { train, test } = holdOut(labelled(labels), { testShare, seed });
      const classes = new Set(labels);
      expect(ascending([...train, ...test])).toEqual([...labels.keys()]);
      expect([[...train], [...test]]).toEqual([ascending(train), ascending(test)]);
      expect(new Set([...train].map((row) => labels[row]))).toEqual(classes);
      expect(test.length).toBe(
        Math.min(Math.max(1, Math.round(testShare * labels.length)), labels.length - classes.size),
      );
    });
  });

  test("a rare class at the end of the file gets its share", () => {
    const data = labelled([...new Array(894).fill(0), ...new Array(6).fill(1)]);
    const { test } = holdOut(data, { testShare: 0.3, seed: 0 });
    expect(countClasses(data.target, test)).toEqual([268, 2, 0, 0]);
  });

  test("the seed decides the draw", () => {
    const draw = (seed) => holdOut(alternating(50), { testShare: 0.3, seed });
    expect(draw(1)).toEqual(draw(1));
    expect(draw(1)).not.toEqual(draw(2));
  });

  test("folds test each row once, and are even in size and in every class", () => {
    check(labels, fc.integer({ min: 2, max: 10 }), fc.nat(), (labels, count, seed) => {
      const data = labelled(labels);
      const tests = makeFolds(data, { count, seed }).map(({ test }) => test);
      expect(tests).toHaveLength(Math.min(count, labels.length));
      expect(ascending(tests.flatMap((rows) => [...rows]))).toEqual([...labels.keys()]);
      expect(spread(tests.map((rows) => rows.length))).toBeLessThanOrEqual(1);
      for (const label of [0, 1, 2, 3]) {
        expect(spread(tests.map((rows) => countClasses(data.target, rows)[label]))).toBeLessThanOrEqual(1);
      }
    });
  });
});

function partitionsBy(kind, values, testShare, seed) {
  const data = { ...alternating(values.length), splitBy: by(kind, values) };
  const options = { testShare, count: 4, seed };
  return [holdOut(data, options), ...makeFolds(data, options)];
}

test("by time, every test row is later than every training row", () => {
  check(keys, share, (times, testShare) => {
    const timesOf = (rows) => [...rows].map((row) => (Number.isNaN(times[row]) ? -1 : times[row]));
    for (const { train, test } of partitionsBy("time", times, testShare, 0)) {
      expect(Math.min(train.length, test.length)).toBeGreaterThan(0);
      expect(Math.max(...timesOf(train))).toBeLessThan(Math.min(...timesOf(test)));
    }
  });
});

test("by time, the latest share is held out", () => {
  const { test } = holdOut(
    { ...alternating(10), splitBy: by("time", [9, 8, 0, 1, 2, 7, 3, 4, 5, 6]) },
    { testShare: 0.3, seed: 0 },
  );
  expect([...test]).toEqual([0, 1, 5]);
});

test("by time, the latest fold comes first, and none trains on less than a quarter of the rows", () => {
  const data = { ...alternating(160), splitBy: by("time", Array(160).keys()) };
  const sizes = makeFolds(data, { count: 4, seed: 0 }).map(({ train, test }) => [train.length, test.length]);
  expect(sizes).toEqual([
    [130, 30],
    [100, 30],
    [70, 30],
    [40, 30],
  ]);
});

test("by group, no group lies on both sides", () => {
  check(keys, share, fc.nat(), (groups, testShare, seed) => {
    for (const { train, test } of partitionsBy("group", groups, testShare, seed)) {
      expect(Math.min(train.length, test.length)).toBeGreaterThan(0);
      expect(train.length + test.length).toBe(groups.length);
      expect([...test].filter((row) => train.some((other) => groups[other] === groups[row]))).toEqual([]);
    }
  });
});

test.each([
  [{ testShare: 1 }, /below 1/],
  [{ testShare: -0.1 }, /at least 0/],
  [{ testShare: Number.NaN }, /"NaN"/],
  [{ testShare: 0.3, splitBy: by("group", [1, 1, 1, 1]) }, /"key" has only one value/],
])("a hold-out with %o is refused", ({ splitBy, testShare }, message) => {
  const attempt = () => holdOut({ ...alternating(4), splitBy }, { seed: 0, testShare });
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
});
