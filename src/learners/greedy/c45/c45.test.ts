import { expect, test } from "vitest";
import { subset } from "../../../table/subset.ts";
import { predictValues } from "../../../tree/outputs.ts";
import { visitNodes } from "../../../tree/route.ts";
import { leafCount } from "../../../tree/shape.ts";
import { classTable, randomClassTable } from "../../testing/tables.ts";
import { c45 } from "./c45.ts";
import { pessimisticEstimate } from "./error-estimate.ts";

const grow = (data, options = {}) => c45.fit(data, { maxDepth: "none", seed: 0, ...options });
const withCosts = (data, costs) => ({ ...data, target: { ...data.target, costs } });
const times = (count, cell) => new Array(count).fill(cell);

test.each([
  [6, 0, 1.237797],
  [16, 1, 2.475715],
  [14, 5, 6.76112],
  [2, 0.5, 1.395747],
  [0, 0, 0],
])("a leaf of weight %d with %d errors is expected to make %d", (weight, errors, expected) => {
  expect(pessimisticEstimate(0.25)(weight, errors)).toBeCloseTo(expected, 5);
});

test("the estimate holds at both ends of the confidence range", () => {
  expect(pessimisticEstimate(0.5)(100, 10)).toBeCloseTo(10.5, 9);
  // The upper Wilson bound on 10.5 in 100, with z = 3.090232.
  expect(pessimisticEstimate(0.001)(100, 10)).toBeCloseTo(23.626, 2);
});

test("a row with a missing value is shared out in training, and takes the heaviest branch afterwards", async () => {
  const data = classTable({ x: [...times(9, 1), ...times(3, 5), null] }, [
    ...times(9, "a"),
    ...times(4, "b"),
  ]);
  const [root, left, right] = (await grow(data)).nodes;
  expect(root.split).toMatchObject({ threshold: 1, missing: 0 });
  expect([left.counts, right.counts]).toEqual([
    [9, 0.75],
    [0, 3.25],
  ]);
});

test.each([
  [2, 4],
  [100, 3],
])(
  "%i levels that no training row has predict as their parent does, in a split of %i branches",
  async (absent, branches) => {
    const kind = [
      ...times(200, "a"),
      ...times(300, "b"),
      ...Array.from({ length: absent }, (_, level) => `c${level}`),
    ];
    const data = classTable(
      { kind },
      kind.map((level) => Number(level === "b")),
    );
    const tree = await grow(
      subset(
        data,
        Int32Array.from({ length: 500 }, (_, row) => row),
      ),
    );
    expect(tree.nodes[0].children).toHaveLength(branches);
    expect([...predictValues(tree, data.features, data.rows).slice(500)]).toEqual(times(absent, 1));
  },
);

test("thousands of missing values over hundreds of levels are dealt out whole, in proportion", async () => {
  const codes = Array.from({ length: 12_000 }, (_, row) => row % 300);
  const kind = codes.map((code, row) => (row < 6000 ? `level ${code}` : null));
  const { nodes } = await c45.fit(
    classTable(
      { kind },
      codes.map((code) => code % 2),
    ),
    { maxDepth: 1, seed: 0 },
  );
  const sizes = nodes.slice(1).map((leaf) => leaf.rows);
  expect([sizes.length, sizes.reduce((sum, size) => sum + size)]).toEqual([300, 12_000]);
  expect(sizes.every((size) => Number.isInteger(size) && Math.abs(size - 40) <= 3)).toBe(true);
  expect(new Set(sizes).size).toBeGreaterThan(1);
});

test("equal costs change nothing", async () => {
  const data = randomClassTable(1, { rows: 300, classes: 3 });
  expect((await grow(withCosts(data, [7, 7, 7]))).nodes).toEqual((await grow(data)).nodes);
});

test.each([
  [0, 1],
  ["p", "q"],
])("one costly row is still one row to minBranch, between %j and %j", async (usual, odd) => {
  const data = classTable({ x: [...times(40, usual), odd] }, [...times(40, "a"), "b"]);
  expect(leafCount(await grow(withCosts(data, [1, 40])))).toBe(1);
});

test("under minLeaf a small level joins the branch most like it, and the others keep their own", async () => {
  const kind = [...times(60, "a"), ...times(50, "b"), ...times(40, "c"), ...times(5, "d")];
  const data = classTable({ kind }, [...times(60, 0), ...times(50, 1), ...times(40, 0), ...times(5, 1)]);
  const [root] = (await grow(data, { minLeaf: 20 })).nodes;
  expect(root.split).toMatchObject({ groups: [["a"], ["b", "d"], ["c"]] });
});

test.each([9, 300])("%i levels are grouped to fit maxLeaves", async (levels) => {
  const codes = Array.from({ length: 20 * levels }, (_, row) => row % levels);
  const labels = codes.map((code) => code % 3);
  const data = classTable({ kind: codes.map((code) => `level ${code}`) }, labels);
  const tree = await grow(data, { maxDepth: 1, maxLeaves: 4 });
  expect(leafCount(tree)).toBe(3);
  expect([...predictValues(tree, data.features, data.rows)]).toEqual(labels);
});

test("under minLeaf every node counts the rows that reach it, after raising too", async () => {
  for (let seed = 0; seed < 150; seed++) {
    const minLeaf = 2 + (seed % 5);
    const data = randomClassTable(seed, {
      rows: 300,
      classes: 2 + (seed % 2),
      levels: 12,
      missingShare: 0.3,
    });
    const tree = await grow(data, { minLeaf, maxLeaves: seed % 3 === 0 ? 12 : undefined });
    visitNodes(tree, data.features, data.rows, (node, rows) => {
      expect(tree.nodes[node].rows).toBe(rows.length);
      expect(rows.length).toBeGreaterThanOrEqual(minLeaf);
    });
  }
});

test("under maxLeaves no two leaves of one split predict the same class", async () => {
  for (let seed = 0; seed < 30; seed++) {
    const data = withCosts(randomClassTable(seed, { rows: 300, classes: 3, levels: 5 }), [1, 2.5, 4]);
    const { nodes } = await grow(data, { maxLeaves: 12 });
    for (const { children = [] } of nodes) {
      const predictions = children.flatMap((child) => (nodes[child].split ? [] : [nodes[child].prediction]));
      expect(new Set(predictions).size).toBe(predictions.length);
    }
  }
});
