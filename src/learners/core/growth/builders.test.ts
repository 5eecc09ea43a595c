import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { isCategory } from "../../../table/dataset.ts";
import { predictValues } from "../../../tree/outputs.ts";
import { featureLookup, partitionRows, routerFor, visitNodes } from "../../../tree/route.ts";
import { cart } from "../../greedy/cart/cart.ts";
import { id3 } from "../../greedy/id3/id3.ts";
import { impurityOf } from "../../testing/impurity.ts";
import {
  classTable,
  numberTable,
  randomClassTable,
  randomNumberTable,
  withCosts,
  withWeights,
} from "../../testing/tables.ts";

/** Every way in which one test on the column can split the rows in two. */
function* everyDivision(feature, rows) {
  const { values } = feature;
  const present = [...new Set(rows.map((row) => values[row]))];
  const by = (goesLeft) => [
    rows.filter((row) => goesLeft(values[row])),
    rows.filter((row) => !goesLeft(values[row])),
  ];
  if (isCategory(feature)) {
    for (let members = 1; members < 1 << present.length; members++) {
      yield by((value) => (members >> present.findIndex((level) => Object.is(level, value))) & 1);
    }
    return;
  }
  for (const cut of present) {
    yield by((value) => value <= cut);
    yield by((value) => !(value > cut));
  }
}

function leastImpurity(data, rows, minLeaf, measure) {
  const divisions = data.features.flatMap((feature) => [...everyDivision(feature, [...rows])]);
  const allowed = divisions.filter((parts) => parts.every((part) => part.length >= minLeaf));
  return Math.min(...allowed.map((parts) => impurityOf(parts, measure)));
}

describe.each([
  ["Gini, two classes", cart, randomClassTable, { classes: 2 }],
  ["Gini, four classes", cart, randomClassTable, { classes: 4 }],
  ["weighted Gini", cart, weighted(randomClassTable), { classes: 5 }],
  ["entropy", id3, randomClassTable, { classes: 3 }],
  ["Gini with costs", cart, costly, { classes: 2 }],
  ["weighted Gini with costs", cart, weighted(costly), { classes: 2 }],
  ["weighted entropy", id3, weighted(randomClassTable), { classes: 3 }],
  ["weighted squared error", cart, weighted(randomNumberTable)],
  ["entropy with costs, two classes", id3, costly, { classes: 2 }],
  ["entropy with costs, three classes", id3, costly, { classes: 3 }],
  ["squared error", cart, randomNumberTable, {}],
])("%s", (_, learner, randomTable, shape) => {
  test("every node leaves the least impurity that enumeration can find", async () => {
    const cases = fc.record({
      seed: fc.nat(),
      rows: fc.constantFrom(5, 30, 160),
      missingShare: fc.constantFrom(0, 0.2),
      minLeaf: fc.constantFrom(1, 1, 4, 20),
      maxDepth: fc.constantFrom(2, 4),
    });
    const property = fc.asyncProperty(cases, async ({ seed, minLeaf, maxDepth, ...drawn }) => {
      const data = randomTable(seed, { ...shape, ...drawn });
      const tree = await learner.fit(data, { maxDepth, minLeaf, seed: 0 });
      const measure = { target: data.target, entropy: learner === id3 };
      const depths = [0];
      visitNodes(tree, data.features, data.rows, (node, rows) => {
        const { split, children = [] } = tree.nodes[node];
        for (const child of children) depths[child] = depths[node] + 1;
        if (depths[node] === maxDepth || impurityOf([rows], measure) < 1e-12)
          return expect(split).toBeUndefined();
        const parts = split && partitionRows(rows.slice(), routerFor(split, featureLookup(data.features)), 2);
        expect(parts ? impurityOf(parts, measure) : Infinity).toBeCloseTo(
          leastImpurity(data, rows, minLeaf, measure),
          9,
        );
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

function costly(seed, shape) {
  return withCosts(randomClassTable(seed, shape), [0.3, 7, 1]);
}

/** Weights from a hundredth to a hundred. */
function weighted(randomTable) {
  return (seed, shape) => {
    const random = seededRandom(seed + 1);
    const weights = Array.from({ length: shape.rows }, () => 100 ** (2 * random() - 1));
    return withWeights(randomTable(seed, shape), weights);
  };
}

const grow = (data, options = {}) => cart.fit(data, { maxDepth: "none", seed: 0, ...options });

test("a split that gains nothing is taken, so XOR is solved", async () => {
  const tree = await grow(classTable({ a: [0, 0, 1, 1], b: [0, 1, 0, 1] }, [0, 1, 1, 0]));
  expect(tree.nodes.map((node) => node.split?.column)).toEqual([
    "a",
    "b",
    undefined,
    undefined,
    "b",
    undefined,
    undefined,
  ]);
});

test("missing values go to the side that they resemble, or where there were none to the larger", async () => {
  const rootSplit = async (x, labels) => (await grow(classTable({ x }, labels))).nodes[0].split;
  expect(await rootSplit([1, 2, 3, 4, null], [0, 1, 1, 1, 0])).toMatchObject({ threshold: 1.5, missing: 0 });
  expect(await rootSplit([1, 2, 3, 4, null], [0, 0, 0, 1, 1])).toMatchObject({ threshold: 3.5, missing: 1 });
  expect(await rootSplit([1, 2, 3, 4], [0, 0, 0, 1])).toMatchObject({ threshold: 3.5, missing: 0 });
  expect(await rootSplit([1, 2, null, null], [0, 0, 1, 1])).toEqual({ kind: "missing", column: "x" });
  expect(await rootSplit(["a", "b", null, null], [0, 0, 1, 1])).toEqual({ kind: "missing", column: "x" });
});

test.each([2, 3])(
  "600 levels that each belong to one of %i classes need no more leaves than that",
  async (classes) => {
    const codes = Array.from({ length: 3000 }, (_, row) => row % 600);
    const tree = await grow(
      classTable(
        { kind: codes.map(String) },
        codes.map((code) => code % classes),
      ),
    );
    expect(tree.nodes).toHaveLength(2 * classes - 1);
  },
);

test("no threshold is claimed between minus infinity and the least double", async () => {
  const tree = await grow(classTable({ x: [-Infinity, -Number.MAX_VALUE] }, [0, 1]));
  expect(tree.nodes).toHaveLength(1);
});

test.each([
  [[1e308, 1.5e308, -1e308, -1.5e308]],
  [[1e-320, 2e-320, 5e-320, 6e-320]],
  [[1e300, 1, 2, 2.5]],
  [[1e15, 1e15 + 1, 1e15 + 4, 1e15 + 5]],
])("regression reproduces the extreme targets %j", async (targets) => {
  const data = numberTable({ x: [1, 2, 3, 4] }, targets);
  expect([...predictValues(await grow(data), data.features, 4)]).toEqual(targets);
});
