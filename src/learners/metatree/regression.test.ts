import { expect, test } from "vitest";
import { gaussian, seededRandom } from "../../core/random.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { loadModel } from "../../runtime/model/node.ts";
import { leavesOfRows } from "../../tree/route.ts";
import { numberTable, randomNumberTable } from "../testing/tables.ts";
import { metatree } from "./metatree.ts";

const grow = (data, maxDepth, context = {}) =>
  metatree.fit(data, { maxDepth, seed: 0 }, { loadModel, ...context });
const withValues = (data, change) => ({
  ...data,
  target: { ...data.target, values: data.target.values.map(change) },
});
const splitsOf = (tree) => tree.nodes.map(({ split }) => split);
const data = randomNumberTable(1, { rows: 250 });

test.each([
  [1.8, 32],
  [1e-300, 0],
  [1e300, -5e299],
  [1, 1e6],
  [-1, 0],
])("the target times %d plus %d splits the rows in the same way", async (factor, offset) => {
  const changed = withValues(data, (y) => factor * y + offset);
  const groups = async (table) => {
    const leaves = [...leavesOfRows(await grow(table, 3), data.features, data.rows)];
    return leaves.map((leaf) => leaves.indexOf(leaf));
  };
  expect(await groups(changed)).toEqual(await groups(data));
});

test("it splits a category by its means, asks whether a value is there, and keeps its scores", async () => {
  const kind = Array.from({ length: 120 }, (_, row) => "abcdef"[row % 6]);
  const x = kind.map((_, row) => (row % 5 === 0 ? null : (row * 37) % 120));
  const y = kind.map((level, row) => 10 * Number("ace".includes(level)) + 3 * Number(x[row] === null));
  const table = numberTable({ kind, x }, y);
  const tree = await grow(table, 2, { explain: true });
  expect(scoreTree(tree, table)).toBeCloseTo(0, 9);
  expect(new Set(splitsOf(tree).map((split) => split?.kind))).toEqual(
    new Set(["category", "missing", undefined]),
  );
  for (const { split, scores } of tree.nodes) expect(scores !== undefined).toBe(split !== undefined);
});

test.each([10_000, 20_000])("it finds two columns that only matter together among %d rows", async (rows) => {
  const random = seededRandom(2);
  const columns = Array.from({ length: 12 }, () => Array.from({ length: rows }, random));
  const y = columns[4].map((x, row) => Number(x > 0.5 !== columns[9][row] > 0.5) + 0.1 * gaussian(random));
  const table = numberTable(Object.fromEntries(columns.map((cells, i) => [`x${i}`, cells])), y);
  expect(scoreTree(await grow(table, 2), table)).toBeLessThan(0.11);
});
