import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { randomIndex, seededRandom } from "../../core/random.ts";
import * as gate from "../../core/wasm/should-compile.ts";
import { mean } from "../../evaluate/metrics.ts";
import type { ClassTarget, Dataset, Feature } from "../../table/dataset.ts";
import { weightOf } from "../../tree/counts.ts";
import { predictValues } from "../../tree/outputs.ts";
import { leafCount, treeDepth } from "../../tree/shape.ts";
import type { SearchReport, Tree } from "../../tree/tree.ts";
import { cart } from "../greedy/cart/cart.ts";
import { repeated, withWeights } from "../testing/tables.ts";
import { gosdt } from "./gosdt.ts";

interface Column {
  category: boolean;
  values: number;
  missingShare: number;
}

/** Labels follow the first two columns a little, so that the bounds have something to prune with. */
function randomTable(
  seed: number,
  rows: number,
  classCount: number,
  columns: Column[],
): Dataset<ClassTarget> {
  const random = seededRandom(seed);
  const features = columns.map(
    ({ category, values, missingShare }, index): Feature => ({
      schema: category
        ? {
            name: `x${index}`,
            type: "category",
            levels: Array.from({ length: values }, (_, code) => `l${code}`),
          }
        : { name: `x${index}`, type: "number" },
      values: Float64Array.from({ length: rows }, () =>
        random() < missingShare ? Number.NaN : randomIndex(random, values),
      ),
    }),
  );
  const labels = Int32Array.from({ length: rows }, (_, row) => {
    const highs = features.slice(0, 2).filter(({ values }, index) => values[row] > columns[index].values / 3);
    return random() < 0.4 ? highs.length % classCount : randomIndex(random, classCount);
  });
  const classes = Array.from({ length: classCount }, (_, label) => `c${label}`);
  const schema = { name: "y", type: "category", levels: classes } as const;
  return { rows, features, target: { task: "classification", schema, classes, labels } };
}

function everyTest({ schema, values }: Feature): ((row: number) => boolean)[] {
  const distinct = [...new Set(values)].filter((value) => !Number.isNaN(value));
  const known =
    schema.type === "category"
      ? Array.from(
          { length: 2 ** distinct.length / 2 },
          (_, mask) => (value: number) => ((mask >> distinct.indexOf(value)) & 1) === 1,
        )
      : distinct.map((threshold) => (value: number) => value <= threshold);
  const missingSides = values.some(Number.isNaN) ? [false, true] : [false];
  return known.flatMap((goesLeft) =>
    missingSides.map(
      (missingLeft) => (row: number) => (Number.isNaN(values[row]) ? missingLeft : goesLeft(values[row])),
    ),
  );
}

/** Each row's share of the whole cost. */
function sharesOf({ target: { labels, costs, weights: given } }: Dataset<ClassTarget>): number[] {
  const weights = Array.from(labels, (label, row) => (costs?.[label] ?? 1) * (given?.[row] ?? 1));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** A leaf costs lambda of the whole, or of twice as many rows of the lightest class if that is less. */
function leafPrice(data: Dataset<ClassTarget>, lambda: number): number {
  const shares = sharesOf(data);
  const means = [...new Set(data.target.labels)].map((label) =>
    mean(shares.filter((_, row) => data.target.labels[row] === label)),
  );
  return lambda * Math.min(1, 2 * data.rows * Math.min(...means));
}

function bruteForce(
  data: Dataset<ClassTarget>,
  maxDepth: number,
  lambda: number,
  { minLeaf = 1, maxLeaves = 4 } = {},
): number {
  const tests = data.features.flatMap(everyTest);
  const shares = sharesOf(data);
  /** The least errors with one leaf, two leaves and so on. */
  const best = (rows: number[], depth: number): number[] => {
    const sums = data.target.classes.map(() => 0);
    for (const row of rows) sums[data.target.labels[row]] += shares[row];
    const least = [sums.reduce((all, sum) => all + sum) - Math.max(...sums)];
    for (const goesLeft of depth > 0 ? tests : []) {
      const sides = [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))];
      if (sides.some((side) => side.length < minLeaf)) continue;
      const [left, right] = sides.map((side) => best(side, depth - 1));
      for (const [i, first] of left.entries()) {
        for (const [j, second] of right.entries())
          least[i + j + 1] = Math.min(least[i + j + 1] ?? Infinity, first + second);
      }
    }
    return least;
  };
  const bySize = best([...shares.keys()], maxDepth).slice(0, maxLeaves);
  return Math.min(...bySize.map((errors, splits) => errors + leafPrice(data, lambda) * (splits + 1)));
}

function objectiveOf(tree: Tree, data: Dataset<ClassTarget>): number {
  const shares = sharesOf(data);
  const wrong = predictValues(tree, data.features, data.rows).reduce(
    (sum, label, row) => (label === data.target.labels[row] ? sum : sum + shares[row]),
    0,
  );
  return wrong + leafPrice(data, Number(tree.options.lambda)) * leafCount(tree);
}

function withCosts(data: Dataset<ClassTarget>, costs?: number[]): Dataset<ClassTarget> {
  return { ...data, target: { ...data.target, costs: costs?.slice(0, data.target.classes.length) } };
}

/** Each turns a number from 0 to 1 into a row's weight. */
const WEIGHTS = {
  whole: (draw: number) => 1 + Math.floor(5 * draw),
  fractional: (draw: number) => 0.1 + draw,
  "over six orders of magnitude": (draw: number) => 1e6 ** draw,
  "a few heavy": (draw: number) => (draw < 0.05 ? 1000 / 3 : 1),
};
type WeightKind = keyof typeof WEIGHTS;
const WEIGHT_KINDS = Object.keys(WEIGHTS) as WeightKind[];

function weighed(data: Dataset<ClassTarget>, kind?: WeightKind, seed = 0): Dataset<ClassTarget> {
  return kind
    ? withWeights(data, Array.from({ length: data.rows }, seededRandom(seed + 1)).map(WEIGHTS[kind]))
    : data;
}

const searchOf = (tree: Tree) => tree.report?.search as SearchReport;
const numbers = (count: number): Column[] =>
  Array(count).fill({ category: false, values: 1e6, missingShare: 0 });

const missingShare = fc.constantFrom(0, 0, 0.2, 1);
const column = fc.oneof(
  fc.record({ category: fc.constant(false), values: fc.constantFrom(1, 2, 5, 25), missingShare }),
  fc.record({ category: fc.constant(true), values: fc.integer({ min: 1, max: 6 }), missingShare }),
);

const problem = fc.record({
  seed: fc.nat(),
  rows: fc.integer({ min: 1, max: 90 }),
  classCount: fc.integer({ min: 2, max: 5 }),
  columns: fc.array(column, { minLength: 1, maxLength: 3 }),
  lambda: fc.constantFrom(0, 0.001, 0.02, 0.05, 0.3),
  maxDepth: fc.constantFrom(2, 2, 2, 2, 1, 0),
});

const goals = fc.record({
  costs: fc.option(
    fc.array(fc.constantFrom(1, 1, 5, 0.1, 0.3, Math.PI, 40), { minLength: 5, maxLength: 5 }),
    {
      nil: undefined,
    },
  ),
  minLeaf: fc.constantFrom(1, 1, 2, 3, 5, 8, 13, 20),
  maxLeaves: fc.constantFrom(9, 4, 4, 4, 3, 3, 3, 2, 1),
});

test.each([
  ["alone", fc.constant({ costs: undefined, minLeaf: 1, maxLeaves: undefined }), undefined],
  ["under costs and size limits", goals, undefined],
  ...WEIGHT_KINDS.map((kind) => [`with row weights too: ${kind}`, goals, kind] as const),
])("equals brute force on tables with ties, categories and missing values, %s", async (_, goal, kind) => {
  await fc.assert(
    fc.asyncProperty(problem, goal, async (drawn, { costs, ...limits }) => {
      const { seed, rows, classCount, columns, lambda, maxDepth } = drawn;
      const data = weighed(withCosts(randomTable(seed, rows, classCount, columns), costs), kind, seed);
      const tree = await gosdt.fit(data, { maxDepth, seed: 0, lambda, ...limits });
      const optimum = bruteForce(data, maxDepth, lambda, limits);
      expect(objectiveOf(tree, data)).toBeCloseTo(optimum, 9);
      expect(searchOf(tree).optimal).toBe(true);
      expect(searchOf(tree).upper).toBeCloseTo(optimum, 9);
      expect(treeDepth(tree)).toBeLessThanOrEqual(maxDepth);
      expect(leafCount(tree)).toBeLessThanOrEqual(limits.maxLeaves ?? 4);
      for (const node of tree.nodes.slice(1)) expect(node.rows).toBeGreaterThanOrEqual(limits.minLeaf);
      for (const { children = [], split, ...node } of tree.nodes) {
        const [first, second] = children.map((child) => tree.nodes[child]);
        if (first && !first.split && !second.split) expect(first.prediction).not.toBe(second.prediction);
        if (split?.kind === "category")
          expect(weightOf([first, second][split.unseen])).toBeGreaterThan(0.499 * weightOf(node));
      }
    }),
    { seed: 1, numRuns: kind ? 200 : 400 },
  );
});

/** What a tree asks and answers. */
const rulesOf = ({ nodes }: Tree) =>
  nodes.map(({ split, children, prediction }) => ({ split, children, prediction }));

test("a whole-number weight gives the tree of repeating the row, and scaling the weights changes nothing", async () => {
  const scale = fc.constantFrom(1e-30, 0.1, 7, 1e30);
  await fc.assert(
    fc.asyncProperty(problem, goals, scale, async (drawn, { costs, maxLeaves }, scale) => {
      const { seed, rows, classCount, columns, lambda, maxDepth } = drawn;
      const plain = withCosts(randomTable(seed, 4 * rows, classCount, columns), costs);
      const times = [...weighed(plain, "whole", seed).target.weights];
      // Repeating rows moves the mean row of a light class, and with it what lambda stands for.
      const fit = (data: Dataset<ClassTarget>) =>
        gosdt.fit(data, {
          maxDepth,
          seed: 0,
          lambda: (lambda * leafPrice(plain, 1)) / leafPrice(data, 1),
          maxLeaves,
        });
      const tree = await fit(withWeights(plain, times));
      for (const twin of [
        repeated(plain, times),
        withWeights(
          plain,
          times.map((count) => count * scale),
        ),
      ]) {
        const other = await fit(twin);
        expect(rulesOf(other)).toEqual(rulesOf(tree));
        expect(searchOf(other).upper).toBeCloseTo(searchOf(tree).upper, 10);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  { seed: 1 },
  { seed: 2 },
  { seed: 3 },
  { seed: 1, costs: [1, 1.3], minLeaf: 45 },
  { seed: 2, costs: [0.7, 1, 2.1], maxLeaves: 3 },
  { seed: 3, costs: [1, 0.1, 1.1, 3], minLeaf: 70, maxLeaves: 3 },
  { seed: 1, weights: "fractional" },
  { seed: 1, weights: "a few heavy", minLeaf: 45 },
  { seed: 2, weights: "over six orders of magnitude", costs: [0.7, 1, 2.1] },
  { seed: 3, weights: "whole", minLeaf: 70, maxLeaves: 3 },
])("equals brute force where a column has many blocks: %j", async ({ seed, costs, weights, ...limits }) => {
  const plain = randomTable(
    seed,
    400,
    1 + seed,
    Array(2).fill({ category: false, values: 60, missingShare: 0.05 * (seed % 2) }),
  );
  const data = weighed(withCosts(plain, costs), weights);
  const tree = await gosdt.fit(data, { maxDepth: 2, seed: 0, lambda: 0, ...limits });
  expect(objectiveOf(tree, data)).toBeCloseTo(bruteForce(data, 2, 0, limits), 9);
});

test.each([{}, { minLeaf: 12 }, { maxLeaves: 3 }, { weights: "a few heavy" }])(
  "equals brute force with many classes: %j",
  async ({ weights, ...limits }) => {
    for (let seed = 0; seed < 8; seed++) {
      const columns = [
        { category: false, values: 30, missingShare: 0.1 * (seed % 2) },
        { category: false, values: 12, missingShare: 0 },
        { category: true, values: 3, missingShare: 0 },
      ];
      const plain = weighed(randomTable(seed, 120, 20 + 5 * seed, columns), weights, seed);
      // The costs keep the first three classes, which are the commonest, from taking every leaf.
      const data = withCosts(
        plain,
        plain.target.classes.map((_, label) => (label < 3 ? 0.1 : 1 + (label % 3) / 2)),
      );
      const tree = await gosdt.fit(data, { maxDepth: 2, seed: 0, lambda: 0, ...limits });
      expect(objectiveOf(tree, data)).toBeCloseTo(bruteForce(data, 2, 0, limits), 9);
    }
  },
);

test("WebAssembly and JavaScript take the same steps to the same tree", async () => {
  const shouldCompile = vi.spyOn(gate, "shouldCompile");
  for (let seed = 0; seed < 12; seed++) {
    const columns = [...numbers(2), { category: true, values: 4 + seed, missingShare: 0.1 }];
    const data = weighed(randomTable(seed, 300, [2, 3, 25][seed % 3], columns), WEIGHT_KINDS[seed % 5]);
    const trees = [];
    for (const isCompiled of [false, true]) {
      shouldCompile.mockReturnValue(isCompiled);
      trees.push(await gosdt.fit(data, { maxDepth: 2, seed: 0, minLeaf: seed < 6 ? 1 : 60 }));
    }
    expect(trees[1]).toEqual(trees[0]);
  }
  expect(shouldCompile).toHaveReturnedWith(false);
  shouldCompile.mockRestore();
});

test.each([
  {},
  { costs: [1, 1.7, 0.9], minLeaf: 200 },
  { costs: [1, 1.7, 0.9], maxLeaves: 3 },
  { weights: "fractional" },
  { weights: "a few heavy" },
])(
  "under any budget the bounds hold the optimum, and the tree is the upper one: %j",
  async ({ costs, weights, ...limits }) => {
    const columns = [...numbers(5), { category: true, values: 7, missingShare: 0.1 }];
    const data = weighed(withCosts(randomTable(4, 3000, 3, columns), costs), weights);
    const options = { maxDepth: 2, seed: 0, ...limits };
    const full = searchOf(await gosdt.fit(data, options));
    for (const share of [0.001, 0.1, 0.3, 0.5, 0.7, 0.9]) {
      const tree = await gosdt.fit(data, { ...options, budget: share * full.work });
      const { lower, upper, optimal } = searchOf(tree);
      expect(lower).toBeLessThanOrEqual(full.upper);
      expect(upper).toBeGreaterThanOrEqual(full.upper);
      expect(objectiveOf(tree, data)).toBeCloseTo(upper, 9);
      expect(optimal).toBe(lower === upper);
      if (share < 0.2) expect(optimal).toBe(false);
    }
  },
);

test("cancelled in mid-search, it returns the best tree so far with its gap", async () => {
  const data = randomTable(5, 5000, 2, numbers(20));
  const controller = new AbortController();
  const tree = await gosdt.fit(
    data,
    { maxDepth: 2, seed: 0 },
    { signal: controller.signal, onProgress: ({ bounds }) => bounds && controller.abort() },
  );
  const { lower, upper, optimal } = searchOf(tree);
  expect(optimal).toBe(false);
  expect(lower).toBeLessThan(upper);
  expect(objectiveOf(tree, data)).toBeCloseTo(upper, 9);
});

test("the bounds only ever close", async () => {
  // With the first two columns constant, the labels are noise and the search is long.
  const columns = numbers(10).fill({ category: false, values: 1, missingShare: 0 }, 0, 2);
  const { history } = searchOf(await gosdt.fit(randomTable(6, 5000, 2, columns), { maxDepth: 2, seed: 0 }));
  expect(history.length).toBeGreaterThan(2);
  for (const [index, { lower, upper }] of history.slice(1).entries()) {
    expect(lower).toBeGreaterThanOrEqual(history[index].lower);
    expect(upper).toBeLessThanOrEqual(history[index].upper);
  }
});

test("names a category that was too wide to search in full", async () => {
  const data = randomTable(7, 500, 2, [
    { category: true, values: 40, missingShare: 0 },
    { category: true, values: 5, missingShare: 0 },
  ]);
  const { searched } = searchOf(await gosdt.fit(data, { maxDepth: 2, seed: 0 }));
  expect(searched).toContain('"x0"');
  expect(searched).not.toContain('"x1"');
});

test.each([1, 2, 3, 4, 5, 6])(
  "the smallest budget still does as well as CART, on a wide category too (seed %i)",
  async (seed) => {
    const plain = randomTable(seed, 1000, 1 + seed, [
      { category: true, values: 30, missingShare: 0.1 },
      ...numbers(3),
    ]);
    const data = weighed(plain, seed > 3 ? WEIGHT_KINDS[seed - 3] : undefined);
    const options = { maxDepth: 2, seed: 0, lambda: 0 };
    const objectives = [
      objectiveOf({ ...(await cart.fit(data, options)), options }, data),
      objectiveOf(await gosdt.fit(data, { ...options, budget: 1e-6 }), data),
      objectiveOf(await gosdt.fit(data, options), data),
    ];
    expect(objectives).toEqual(objectives.toSorted((a, b) => b - a));
  },
);

test("a search that is cancelled before it begins gives a leaf, and the weight that it gets wrong", async () => {
  const data = weighed(randomTable(5, 200, 3, numbers(2)), "a few heavy");
  const tree = await gosdt.fit(data, { maxDepth: 2, seed: 0 }, { signal: AbortSignal.abort() });
  expect(leafCount(tree)).toBe(1);
  expect(searchOf(tree).upper).toBeCloseTo(objectiveOf(tree, data), 9);
});

test("takes a greater depth as 2, and warns", async () => {
  const tree = await gosdt.fit(randomTable(8, 200, 2, numbers(3)), { maxDepth: 5, seed: 0 });
  expect(treeDepth(tree)).toBe(gosdt.exact.depth);
  expect(tree.report?.warnings).toEqual([expect.stringContaining("depth 2")]);
});

test.each([5, "none", "auto"] as const)(
  "three leaves lose nothing by depth %s, so it does not warn",
  async (maxDepth) => {
    const tree = await gosdt.fit(randomTable(8, 200, 2, numbers(3)), { maxDepth, seed: 0, maxLeaves: 3 });
    expect(tree.report?.warnings).toBeUndefined();
  },
);
