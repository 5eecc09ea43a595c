import fc from "fast-check";
import { expect, test } from "vitest";
import { midpoint } from "../../../tree/threshold.ts";
import {
  categories,
  classification,
  classTarget,
  cut,
  exampleOf,
  groups,
  numbers,
  oblique,
  regression,
} from "../../../views/test-trees.ts";
import type { Histogram, Influences, LevelBars, Scatter } from "./evidence.ts";

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

function histogramOf(
  values: number[],
  threshold: number,
  labels = values.map(() => 0),
  classes = ["a", "b"],
) {
  const { evidence } = exampleOf(
    cut("x", threshold),
    [numbers("x", values)],
    classTarget("y", classes, labels),
  );
  return evidence.splits[0] as Histogram | null;
}

test("the bars left of the cut hold exactly the rows that go left", () => {
  const value = fc.oneof(fc.integer({ min: -5, max: 40 }), fc.double({ min: -9, max: 9 }), fc.double());
  const rows = fc.array(fc.tuple(value, fc.nat(1)), { minLength: 2, maxLength: 120 });
  let drawn = 0;
  fc.assert(
    fc.property(rows, fc.nat(), (table, pick) => {
      const distinct = [...new Set(table.map(([x]) => x).filter((x) => !Number.isNaN(x)))].sort(
        (a, b) => a - b,
      );
      fc.pre(distinct.length > 1);
      const at = pick % (distinct.length - 1);
      const threshold = midpoint(distinct[at], distinct[at + 1]);
      const histogram = histogramOf(
        table.map(([x]) => x),
        threshold,
        table.map(([, y]) => y),
      );
      if (!histogram) return;
      drawn++;
      const { axis, layers } = histogram;
      for (const { label, counts } of layers) {
        const left = Math.round(((axis.cut - axis.from) / (axis.to - axis.from)) * counts.length);
        const own = table.filter(([, y]) => y === label).map(([x]) => x);
        expect(sum(counts.slice(0, left))).toBe(own.filter((x) => x <= threshold).length);
        expect(sum(counts.slice(left))).toBe(own.filter((x) => x > threshold).length);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(drawn).toBeGreaterThan(250);
});

test("a few whole numbers get a bar each", () => {
  expect(histogramOf([1, 1, 2, 4, 5, 5, 5], 3)?.layers[0].counts).toEqual([2, 1, 0, 1, 3]);
});

test("an outlier does not squeeze the other rows into one bar", () => {
  const histogram = histogramOf([...upTo(200), 1e9], 99.5);
  expect(histogram?.axis.high).toBeLessThan(200);
  expect(sum(histogram?.layers[0].counts ?? [])).toBe(201);
});

test("the rarest of many classes share one layer", () => {
  const layers = histogramOf(upTo(100), 49.5, upTo(100), upTo(100).map(String))?.layers ?? [];
  expect(layers).toHaveLength(31);
  expect(sum(layers.find(({ label }) => label === -1)?.counts ?? [])).toBe(70);
});

test("levels are ordered by the child that takes them, with missing values as a level", () => {
  const { levels } = classification.evidence.splits[1] as LevelBars;
  expect(levels.map(({ name, child }) => `${name} ${child}`)).toEqual([
    "clay 0",
    "sand 0",
    "loam 1",
    "missing 1",
  ]);
  expect(sum(levels.map(({ weight }) => weight))).toBe(classification.tree.nodes[1].rows);
});

test("of many levels the commonest are kept, and all are counted", () => {
  const names = upTo(50).map(String);
  const codes = [...upTo(50), 49, 49];
  const { evidence } = exampleOf(
    groups("c", [names.slice(0, 25), names.slice(25)]),
    [categories("c", names, codes)],
    classTarget(
      "y",
      ["a"],
      codes.map(() => 0),
    ),
  );
  const { levels, levelCount } = evidence.splits[0] as LevelBars;
  expect([levels.length, levelCount, levels.at(-1)?.weight]).toEqual([16, 50, 3]);
});

test("a regression split has a sample of points, and each level its mean", () => {
  const { x, y } = regression.evidence.splits[0] as Scatter;
  expect([x.length, y.length]).toEqual([160, 160]);
  const [clay] = (regression.evidence.splits[1] as LevelBars).levels;
  expect(clay.mean).toBeCloseTo(Number(regression.tree.nodes[2].prediction));
});

test("an oblique term counts for how far it moves the sum, and not for its weight", () => {
  const [, height, sand] = (oblique.evidence.splits[0] as Influences).influences;
  expect(height).toBeGreaterThan(3 * sand);
});

test("a positive class keeps its own layer, however many classes are commoner", () => {
  const classes = upTo(40).map(String);
  const labels = [...upTo(39), ...upTo(40)];
  const target = classTarget("y", classes, labels, { positive: "39" });
  const { evidence } = exampleOf(cut("x", 9.5), [numbers("x", labels)], target);
  const { layers } = evidence.splits[0] as Histogram;
  expect(layers.slice(-2).map(({ label }) => label)).toEqual([39, -1]);
});
