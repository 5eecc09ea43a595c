import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../core/input-error.ts";
import { seededRandom } from "../../../core/random.ts";
import { loadModel } from "../../../runtime/model/node.ts";
import { allRows, type Dataset } from "../../../table/dataset.ts";
import { loadTree, saveTree } from "../../../tree/file.ts";
import { featureLookup, routerFor } from "../../../tree/route.ts";
import { leafCount, treeDepth } from "../../../tree/shape.ts";
import { shareable } from "../../../tree/shareable.ts";
import { awkwardData } from "../../../tree/test-trees.ts";
import { checkModel } from "../check-model.ts";
import { metatree } from "../metatree.ts";
import { chooseCut } from "./grow.ts";
import { scoreCells } from "./network.ts";
import { drawSample, splitBetween } from "./sample.ts";

// training/paper/parity.py wrote both fixtures from one model of the authors' package, with random weights.
const model = await loadModel(new URL("fixtures/random-weights.onnx", import.meta.url));
const official = JSON.parse(readFileSync(new URL("fixtures/metatreelib.json", import.meta.url), "utf8"));

const grow = (data: Dataset, maxDepth, limits = {}) =>
  metatree.fit(data, { maxDepth, seed: 0, ...limits }, { loadModel: async () => model });

function table(columns: number[][], labels: number[]): Dataset {
  const classes = Array.from({ length: Math.max(...labels) + 1 }, (_, label) => `class ${label}`);
  return {
    rows: labels.length,
    features: columns.map((values, column) => ({
      schema: { name: `x${column}`, type: "number" },
      values: Float64Array.from(values),
    })),
    target: {
      task: "classification",
      schema: { name: "y", type: "category" },
      classes,
      labels: Int32Array.from(labels),
    },
  };
}

const series = (length: number, valueAt: (index: number) => number) =>
  Array.from({ length }, (_, i) => valueAt(i));

describe.each(official)("beside the authors' code, table %#", ({ columns, labels, root, node }) => {
  const sample = { columns: columns.map((values) => ({ values: Float64Array.from(values) })), labels };

  test("a node's own rows get the logits that they get there among masked ones", async () => {
    const logits = await scoreCells(model, sample, Int32Array.from(node.rows));
    const errors = node.logits.flatMap((row, i) =>
      row.map((logit, j) => Math.abs(logit - logits[10 * i + j])),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-4);
  });

  test("the root is cut in the same place", async () => {
    const { column, low, high } = await chooseCut(model, sample, allRows(labels.length));
    expect(column).toBe(sample.columns[root.column]);
    // At a column's greatest value, the authors' threshold divides nothing, and ours goes just below it.
    const theirs = root.threshold > Math.max(...columns[root.column]) ? high : (low + high) / 2;
    expect(theirs).toBeCloseTo(root.threshold, 4);
  });
});

test("a table within the limits draws no warning, and every split divides its rows", async () => {
  const flags = series(4, (column) => column).map((bit) => series(64, (row) => (row >> bit) & 1));
  const tree = await grow(
    table(
      flags,
      series(64, (row) => Number(row % 16 === 5)),
    ),
    "none",
  );
  expect(tree.report).toEqual({ model: "random-weights.onnx" });
  for (const { rows, split, counts } of tree.nodes) {
    expect(rows).toBeGreaterThan(0);
    expect(counts.includes(0)).toBe(split === undefined);
  }
});

test("sampling rows, columns or classes is announced, and the leaves count every row", async () => {
  const random = seededRandom(1);
  const columns = Array.from({ length: 12 }, () => series(1200, random));
  const tree = await grow(
    table(
      columns,
      series(1200, (row) => row % 14),
    ),
    1,
  );
  expect(tree.report.warnings).toEqual([
    expect.stringContaining("a random 256 of the 1,200"),
    expect.stringContaining("a random 10 of the 12"),
    expect.stringContaining("the 5 rarest as one"),
  ]);
  expect(tree.nodes[1].rows + tree.nodes[2].rows).toBe(1200);
});

test.each([
  [100, "costs"],
  [1000, "costs"],
  [1000, "weights"],
])("it is shown %i rows by their %s, and says so", (rows, given) => {
  const data = table(
    [series(rows, (row) => row)],
    series(rows, (row) => Number(row % 10 === 0)),
  );
  if (given === "costs") data.target.costs = [1, 3];
  else data.target.weights = Float64Array.from(data.target.labels, (label) => [1, 3][label]);
  const { labels, columns, warnings } = drawSample(data, seededRandom(0));
  expect(labels.filter((label) => label === 1)).toHaveLength(256 / 4);
  expect(new Set(columns[0].values).size).toBe(Math.min(rows, 256));
  expect(warnings).toEqual([expect.stringContaining("in proportion to their weight")]);
});

test.each([{ minLeaf: 40 }, { minLeaf: 151 }, { maxLeaves: 1 }, { maxLeaves: 3, minLeaf: 20 }])(
  "it keeps to %j, counting the rows that it did not see",
  async (limits) => {
    const { minLeaf = 1, maxLeaves = Infinity } = limits;
    const tree = await grow(awkwardData("classification", 300), "none", limits);
    expect(leafCount(tree)).toBeLessThanOrEqual(maxLeaves);
    expect(tree.report.warnings.some((warning) => warning.includes("cut back"))).toBe(maxLeaves === 3);
    expect(leafCount(tree) > 1).toBe(maxLeaves > 1 && minLeaf <= 150);
    expect(Math.min(...tree.nodes.map(({ rows }) => rows))).toBeGreaterThanOrEqual(minLeaf);
  },
);

test("missing values, infinities and categories take, in the tree, the side that the network saw them on", () => {
  const data = awkwardData("classification", 80);
  const { columns, warnings } = drawSample(data, seededRandom(0));
  expect(warnings).toEqual([expect.stringContaining("missing values")]);
  for (const column of columns) {
    const values = [...new Set(column.values.toSorted())];
    for (let cut = 1; cut < values.length; cut++) {
      const route = routerFor(
        splitBetween(column, values[cut - 1], values[cut]),
        featureLookup(data.features),
      );
      const right = allRows(80).filter(route).length;
      expect(right).toBe(column.values.filter((value) => value >= values[cut]).length);
    }
  }
});

test.each([0, 3, "auto"])(
  "depth %s holds on an awkward table, and the tree repeats and saves",
  async (depth) => {
    const data = awkwardData("classification", 60);
    const tree = await grow(data, depth);
    expect(treeDepth(tree)).toBe(tree.report.chosen?.maxDepth ?? depth);
    expect(await grow(data, depth)).toEqual(tree);
    expect(loadTree(saveTree(tree))).toEqual(shareable(tree));
  },
);

test.each([1e-12, 1e300])("columns scaled by %s give the same tree", async (scale) => {
  const { columns, labels } = official[0];
  const shape = async (factor: number) => {
    const tree = await grow(
      table(
        columns.map((values) => values.map((value) => value * factor)),
        labels,
      ),
      3,
    );
    return tree.nodes.map(({ split, counts }) => [split?.column, counts]);
  };
  expect(await shape(scale)).toEqual(await shape(1));
});

test.each([
  ["other inputs", { inputNames: ["pixels"] }, "its inputs are pixels"],
  ["too few scores", { run: async () => new Float32Array(3) }, "one finite score for each cell"],
  ["scores that are not numbers", { run: async () => new Float32Array(60).fill(Number.NaN) }, "finite"],
  ["other shapes", { run: () => Promise.reject(new Error("invalid dimensions")) }, "could not run"],
])("a model with %s is refused by name", async (_, fault, message) => {
  const error = await checkModel({ ...model, ...fault }).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(new RegExp(`"random-weights.onnx".*${message}`));
});
