import fc from "fast-check";
import { expect, test } from "vitest";
import { randomIndex, seededRandom } from "../../core/random.ts";
import type { ClassTarget, Dataset, Feature } from "../../table/dataset.ts";
import { predictValues } from "../../tree/outputs.ts";
import { leafCount, treeDepth } from "../../tree/shape.ts";
import type { SearchReport, Tree } from "../../tree/tree.ts";
import { cart } from "../cart/cart.ts";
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

function bruteForce(data: Dataset<ClassTarget>, maxDepth: number, lambda: number): number {
  const tests = data.features.flatMap(everyTest);
  const best = (rows: number[], depth: number): number => {
    const counts = data.target.classes.map(() => 0);
    for (const row of rows) counts[data.target.labels[row]]++;
    let least = (rows.length - Math.max(...counts)) / data.rows + lambda;
    for (const goesLeft of depth > 0 ? tests : []) {
      const sides = [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))];
      least = Math.min(least, best(sides[0], depth - 1) + best(sides[1], depth - 1));
    }
    return least;
  };
  return best([...data.target.labels.keys()], maxDepth);
}

function objectiveOf(tree: Tree, data: Dataset<ClassTarget>): number {
  const wrong = predictValues(tree, data.features, data.rows).filter(
    (label, row) => label !== data.target.labels[row],
  );
  return wrong.length / data.rows + Number(tree.options.lambda) * leafCount(tree);
}

const searchOf = (tree: Tree) => tree.report?.search as SearchReport;
const numbers = (count: number): Column[] =>
  Array(count).fill({ category: false, values: 1e6, missingShare: 0 });

const missingShare = fc.constantFrom(0, 0, 0.2, 1);
const column = fc.oneof(
  fc.record({ category: fc.constant(false), values: fc.constantFrom(1, 2, 5, 25), missingShare }),
  fc.record({ category: fc.constant(true), values: fc.integer({ min: 1, max: 6 }), missingShare }),
);

test("equals brute force on tables with ties, categories and missing values", async () => {
  const problem = fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 1, max: 90 }),
    classCount: fc.integer({ min: 2, max: 5 }),
    columns: fc.array(column, { minLength: 1, maxLength: 3 }),
    lambda: fc.constantFrom(0, 0.001, 0.02, 0.05, 0.3),
    maxDepth: fc.constantFrom(2, 2, 2, 2, 1, 0),
  });
  await fc.assert(
    fc.asyncProperty(problem, async ({ seed, rows, classCount, columns, lambda, maxDepth }) => {
      const data = randomTable(seed, rows, classCount, columns);
      const tree = await gosdt.fit(data, { maxDepth, seed: 0, lambda });
      const optimum = bruteForce(data, maxDepth, lambda);
      expect(objectiveOf(tree, data)).toBeCloseTo(optimum, 9);
      expect(searchOf(tree).optimal).toBe(true);
      expect(searchOf(tree).upper).toBeCloseTo(optimum, 9);
      expect(treeDepth(tree)).toBeLessThanOrEqual(maxDepth);
      expect(tree.nodes.every((node) => node.rows > 0)).toBe(true);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.each([1, 2, 3])("equals brute force where a column has many blocks (seed %i)", async (seed) => {
  const data = randomTable(
    seed,
    400,
    1 + seed,
    Array(2).fill({ category: false, values: 60, missingShare: 0.05 * (seed % 2) }),
  );
  const tree = await gosdt.fit(data, { maxDepth: 2, seed: 0, lambda: 0 });
  expect(objectiveOf(tree, data)).toBeCloseTo(bruteForce(data, 2, 0), 9);
});

test("under any budget the bounds hold the optimum, and the tree is the upper one", async () => {
  const data = randomTable(4, 3000, 3, [...numbers(5), { category: true, values: 7, missingShare: 0.1 }]);
  const full = searchOf(await gosdt.fit(data, { maxDepth: 2, seed: 0 }));
  for (const share of [0.001, 0.1, 0.3, 0.5, 0.7, 0.9]) {
    const tree = await gosdt.fit(data, { maxDepth: 2, seed: 0, budget: share * full.work });
    const { lower, upper, optimal } = searchOf(tree);
    expect(lower).toBeLessThanOrEqual(full.upper);
    expect(upper).toBeGreaterThanOrEqual(full.upper);
    expect(objectiveOf(tree, data)).toBeCloseTo(upper, 9);
    expect(optimal).toBe(lower === upper);
    if (share < 0.2) expect(optimal).toBe(false);
  }
});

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
  const { history } = searchOf(
    await gosdt.fit(randomTable(6, 20_000, 2, numbers(10)), { maxDepth: 2, seed: 0 }),
  );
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

test.each([1, 2, 3])(
  "the smallest budget still does as well as CART, on a wide category too (seed %i)",
  async (seed) => {
    const data = randomTable(seed, 1000, 1 + seed, [
      { category: true, values: 30, missingShare: 0.1 },
      ...numbers(3),
    ]);
    const options = { maxDepth: 2, seed: 0, lambda: 0 };
    const objectives = [
      objectiveOf({ ...(await cart.fit(data, options)), options }, data),
      objectiveOf(await gosdt.fit(data, { ...options, budget: 1e-6 }), data),
      objectiveOf(await gosdt.fit(data, options), data),
    ];
    expect(objectives).toEqual(objectives.toSorted((a, b) => b - a));
  },
);

test("takes a greater depth as 2, and warns", async () => {
  const tree = await gosdt.fit(randomTable(8, 200, 2, numbers(3)), { maxDepth: 5, seed: 0 });
  expect(treeDepth(tree)).toBe(2);
  expect(tree.report?.warnings).toEqual([expect.stringContaining("depth 2")]);
});
