import { expect, test } from "vitest";
import { gaussian, randomIndex, seededRandom } from "../../core/random.ts";
import { sum } from "../../core/sum.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { loadModel } from "../../runtime/model/node.ts";
import { assembleTree, draftsOf } from "../../tree/assemble.ts";
import { leavesOfRows } from "../../tree/route.ts";
import { findLearner } from "../registry.ts";
import { numberTable, randomNumberTable } from "../testing/tables.ts";
import { SEGMENT_MARKS, segmentTable } from "./testing/segments.ts";
import { tame } from "./wild-values.ts";

const fit = (id, data, options = {}) =>
  findLearner(id).fit(data, { maxDepth: 3, seed: 0, ...options }, { loadModel });
const withSlips = (data, slips) => ({
  ...data,
  target: { ...data.target, values: data.target.values.map((y, row) => slips[row] ?? y) },
});
const tamedRows = (data) => {
  const { values } = tame(data).data.target;
  return [...values.keys()].filter((row) => values[row] !== data.target.values[row]);
};

async function explainedBy(id, shape, options = {}) {
  const fresh = segmentTable(0, { ...shape, rows: 5000 });
  const { deviation } = assembleTree({}, fresh, { learner: "mean", options: {} }).nodes[0];
  return 1 - (scoreTree(await fit(id, segmentTable(1, shape), options), fresh) / deviation) ** 2;
}

const SIZES = [
  { rows: 200, share: 0.05, amount: "large" },
  { rows: 1000, share: 0.02, amount: "negative" },
  { rows: 4000, share: 0.005, amount: "large" },
  { rows: 4000, share: 0.02, amount: "claims" },
];

test.each([
  ...SEGMENT_MARKS.flatMap((mark) => SIZES.map((size) => ({ mark, ...size }))),
  { mark: "a range", rows: 100_000, share: 0.005, amount: "large" },
  { mark: "two columns", rows: 30_000, share: 0.005, amount: "negative", noise: 12 },
])("it finds $share of $rows rows, $amount and marked by $mark, about as well as CART", async (shape) => {
  const explained = await explainedBy("metatree", shape);
  expect(explained).toBeGreaterThan(shape.amount === "claims" ? 0.3 : 0.6);
  expect(explained).toBeGreaterThan((await explainedBy("cart", shape)) - 0.1);
});

test("TAO that starts from MetaTree has the segment", async () => {
  const shape = { rows: 1000, share: 0.02, mark: "two columns" };
  expect(await explainedBy("tao", shape, { start: "metatree" })).toBeGreaterThan(0.85);
});

test("a few slips do not spoil the splits, are named, and count in their leaves' means", async () => {
  const [data, fresh] = [randomNumberTable(1, { rows: 250 }), randomNumberTable(1, { rows: 250 })];
  const spoilt = withSlips(data, { 3: 9999, 77: -1e9, 140: 9999 });
  const [clean, tree] = await Promise.all([fit("metatree", data), fit("metatree", spoilt)]);
  const corrected = assembleTree(draftsOf(tree)[0], data, tree);
  expect(scoreTree(corrected, fresh)).toBeLessThan(1.1 * scoreTree(clean, fresh));
  expect(tree.report.warnings).toEqual([expect.stringMatching(/^"target" has 3 extreme values .* 9999\./)]);
  expect(clean.report.warnings).toBeUndefined();

  const { values } = spoilt.target;
  const leaves = leavesOfRows(tree, spoilt.features, spoilt.rows);
  expect(tree.nodes[0].prediction).toBeCloseTo(sum(values) / values.length, 6);
  for (const leaf of new Set(leaves)) {
    const own = values.filter((_, row) => leaves[row] === leaf);
    expect(tree.nodes[leaf].prediction).toBeCloseTo(sum(own) / own.length, 6);
  }
});

test.each(SEGMENT_MARKS)("slips are told from a segment marked by %s, even inside it", (mark) => {
  const data = segmentTable(2, { rows: 3000, share: 0.02, mark });
  const inside = data.target.values.findIndex((y, row) => row > 900 && y > 4000);
  const slips = { 5: 1e7, 400: -9999, 800: 9999, [inside]: 1e9 };
  expect(tamedRows(withSlips(data, slips))).toEqual([5, 400, 800, inside]);
});

test.each([1, 3, 10])("%i slips at random are seldom taken for a segment", (count) => {
  const missed = Array.from({ length: 40 }, (_, seed) => {
    const random = seededRandom(1000 + seed);
    const slips = Object.fromEntries(Array.from({ length: count }, () => [randomIndex(random, 500), 9999]));
    const data = withSlips(randomNumberTable(seed, { rows: 500 }), slips);
    return Number(tamedRows(data).length < Object.keys(slips).length);
  });
  expect(sum(missed)).toBeLessThanOrEqual(3);
});

test("a column of names does not explain a slip", () => {
  const { target } = randomNumberTable(1, { rows: 300 });
  const data = numberTable({ name: Array.from(target.values, (_, row) => `n${row}`) }, [...target.values]);
  expect(tamedRows(withSlips(data, { 7: 9999, 90: 9999 }))).toEqual([7, 90]);
});

test.each([
  ["a long tail", (random) => Math.exp(gaussian(random))],
  ["a rare event among zeros", (random) => (random() < 0.02 ? 500 : 0)],
  [
    "rare claims and one tiny one",
    (random, row) => (row === 0 ? 1 : random() < 0.02 ? 500 + 500 * random() : 0),
  ],
  ["two far groups", (random) => random() + (random() < 0.1 ? 1000 : 0)],
])("%s is not wild, though no column explains it", (_, draw) => {
  const random = seededRandom(1);
  const amounts = Array.from({ length: 300 }, (_, row) => draw(random, row));
  expect(tamedRows(numberTable({}, amounts))).toEqual([]);
});
