import { expect, test, vi } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { classTable, randomClassTable, randomNumberTable, withWeights } from "../../testing/tables.ts";
import { gatherEvidence } from "../evidence.ts";
import { rootNode } from "../node.ts";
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
      const isClose = (value, i) => Math.abs(value - plain[i]) <= 1e-12 * Math.max(1, Math.abs(value));
      expect([name, compiled.constructor, compiled.length]).toEqual([name, plain.constructor, plain.length]);
      expect([name, compiled.findIndex((value, i) => !isClose(value, i))]).toEqual([name, -1]);
      return compiled;
    };
  return { kernels: Object.fromEntries(Object.keys(kernels).map((name) => [name, checked(name)])) };
});

/** Uncompiled kernels are slow, and a few cuts reach all of their code. */
const evidenceOf = (data, limits) =>
  gatherEvidence(rootNode(data, { ...limits, seed: 0, effort: { cuts: 8, syntheticRows: 200 } }));

function wideTable() {
  const random = seededRandom(0);
  const columns = Array.from({ length: 14 }, () => Array.from({ length: 300 }, random));
  const labels = columns[3].map((x, row) => String(x > 0.5 !== columns[9][row] > 0.5));
  return classTable(Object.fromEntries(columns.map((cells, i) => [`x${i}`, cells])), labels);
}

test("on a wide table every kernel runs, and agrees with its source", () => {
  called.clear();
  gatherEvidence(rootNode(wideTable(), { depth: 2, seed: 0 }));
  expect([...called].sort()).toEqual(Object.keys(sources).sort());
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
])("the kernels agree with their sources given costs, a smallest leaf and %s", (_, makeTable, costs) => {
  const data = makeTable();
  data.target.costs = costs;
  for (const minLeaf of [1, 30]) expect(evidenceOf(data, { depth: 2, minLeaf })).toBeDefined();
});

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
])("the kernels agree with their sources given %s", (_, makeTable) => {
  const data = makeTable();
  for (const depth of [1, 3]) expect(evidenceOf(data, { depth })).toBeDefined();
});
