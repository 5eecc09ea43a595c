import { expect, test, vi } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { loadModel } from "../../../runtime/model/node.ts";
import { classTable, randomClassTable, randomNumberTable, withWeights } from "../../testing/tables.ts";
import { growGuided } from "../grow.ts";
import { networkGuide } from "../network.ts";
import * as sources from "./index.ts";

const called = vi.hoisted(() => new Set());

// Every call also runs the kernel's source as JavaScript, where no integer wraps, no division is truncated,
// and a read past the end of an array gives NaN.
vi.mock("./compiled.ts", async (importOriginal) => {
  const { kernels } = await importOriginal();
  const twins = await import("./index.ts");
  const checked =
    (name) =>
    (...args) => {
      called.add(name);
      const compiled = kernels[name](...args);
      const plain = twins[name](...args);
      const isClose = (value, i) => Math.abs(value - plain[i]) <= 1e-5 * Math.max(1, Math.abs(value));
      expect([name, compiled.constructor, compiled.length]).toEqual([name, plain.constructor, plain.length]);
      expect([name, compiled.findIndex((value, i) => !isClose(value, i))]).toEqual([name, -1]);
      return compiled;
    };
  return { kernels: Object.fromEntries(Object.keys(kernels).map((name) => [name, checked(name)])) };
});

/** Uncompiled kernels are slow, and a root with two finalists reaches all of their code. */
async function searchRoot(data, limits) {
  const stop = async (nodes) => nodes.map(({ slots }) => [...slots.map(() => -Infinity), 0]);
  const guide = { ...networkGuide(await loadModel()), judge: stop };
  called.clear();
  await growGuided(data, { ...limits, seed: 0, effort: { finalists: 2, syntheticRows: 100 } }, guide);
  return [...called].sort();
}

function wideTable() {
  const random = seededRandom(0);
  const columns = Array.from({ length: 14 }, () => Array.from({ length: 300 }, random));
  const labels = columns[3].map((x, row) => String(x > 0.5 !== columns[9][row] > 0.5));
  return classTable(Object.fromEntries(columns.map((cells, i) => [`x${i}`, cells])), labels);
}

test("on a wide table every kernel runs, and agrees with its source", async () => {
  expect(await searchRoot(wideTable(), { depth: 2 })).toEqual(Object.keys(sources).sort());
});

test.each([
  ["a wide table", wideTable, [1, 5.3]],
  ["missing values", () => randomClassTable(1, { rows: 200, classes: 3, missingShare: 0.2 }), [0.3, 7, 1]],
  [
    "pooled classes",
    () => randomClassTable(2, { rows: 300, classes: 20 }),
    [...Array(20).keys()].map(Math.exp),
  ],
  ["a sampled teacher", () => randomClassTable(3, { rows: 3000 }), [1e-300, 1e300]],
])(
  "the kernels agree with their sources given costs, a smallest leaf and %s",
  async (_, makeTable, costs) => {
    const data = makeTable();
    data.target.costs = costs;
    for (const minLeaf of [1, 30]) expect(await searchRoot(data, { depth: 2, minLeaf })).toContain("plans");
  },
);

const WILD = [-Infinity, -Number.MAX_VALUE, -0, 0, Number.MIN_VALUE, Number.MAX_VALUE, Infinity, null];

test.each([
  ["missing values and categories", () => randomClassTable(1, { rows: 200, classes: 3, missingShare: 0.2 })],
  ["a numeric target", () => randomNumberTable(1, { rows: 200, missingShare: 0.2 })],
  [
    "row weights",
    () =>
      withWeights(
        randomNumberTable(1, { rows: 200 }),
        Array.from({ length: 200 }, (_, row) => 1 + (row % 7)),
      ),
  ],
  ["more classes than a plan keeps", () => randomClassTable(2, { rows: 300, classes: 20 })],
  ["more rows than a node's sample", () => randomClassTable(3, { rows: 140_000 })],
  ["two rows", () => classTable({ x: [1, 2] }, ["a", "b"])],
  ["extreme values", () => classTable({ wild: WILD }, [..."abbaabab"])],
  [
    "no column that varies in a node's sample",
    () => {
      const rare = Array.from({ length: 50_000 }, (_, row) => Number(row === 7));
      return classTable({ rare }, rare);
    },
  ],
])("the kernels agree with their sources given %s", async (_, makeTable) => {
  const data = makeTable();
  for (const depth of [1, 3]) expect(await searchRoot(data, { depth })).toContain("plans");
});
