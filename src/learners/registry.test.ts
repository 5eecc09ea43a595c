import { describe, expect, test } from "vitest";
import { loadModel } from "../runtime/model/node.ts";
import { sortedRows } from "../table/subset.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import { predictValues } from "../tree/outputs.ts";
import { visitNodes } from "../tree/route.ts";
import { treeDepth } from "../tree/shape.ts";
import { findLearner, LEARNERS } from "./registry.ts";
import { classTable, numberTable, randomClassTable, randomNumberTable } from "./testing/tables.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const repeat = (cells, times) => Array.from({ length: times }, () => cells).flat();
const predictions = (tree, data) => [...predictValues(tree, data.features, data.rows)];

test("an unknown learner is refused with the known ones' names", () => {
  expect(() => findLearner("forest")).toThrow(/no learner named "forest".*cart/);
});

test("learners that share an option's name agree on its type", () => {
  const specs = LEARNERS.flatMap((learner) => learner.options.map(({ name, type }) => ({ name, type })));
  for (const spec of specs) expect(spec).toEqual(specs.find(({ name }) => name === spec.name));
});

const LARGE = {
  classification: randomClassTable(4, { rows: 30_000, classes: 3 }),
  regression: randomNumberTable(4, { rows: 30_000 }),
};

describe.each(LEARNERS)("$id", (learner) => {
  const grow = (data, options = {}, context = {}) =>
    learner.fit(data, { maxDepth: 2, seed: 0, ...options }, { loadModel, ...context });

  describe.each(learner.tasks)("%s", (task) => {
    const randomTable = (seed, shape) =>
      task === "classification"
        ? randomClassTable(seed, { classes: 3, ...shape })
        : randomNumberTable(seed, shape);
    /** A table whose targets are 0 and 1, as classes or as numbers, so that predictions are too. */
    const tableOf = task === "classification" ? classTable : numberTable;
    const data = randomTable(1, { rows: 100 });

    test.each([0, 1, 2, 3])("keeps to depth %i", async (maxDepth) => {
      const depth = treeDepth(await grow(data, { maxDepth }));
      expect(depth).toBeLessThanOrEqual(maxDepth);
      expect(depth).toBeGreaterThanOrEqual(Math.min(maxDepth, 1));
    });

    test.each([2, "none", "auto"])(
      "at depth %s, counts add up and saving changes nothing",
      async (maxDepth) => {
        const tree = await grow(data, { maxDepth });
        expect(tree.nodes[0].rows).toBeCloseTo(data.rows, 6);
        for (const { rows, counts, children } of tree.nodes) {
          if (counts) expect(sum(counts)).toBeCloseTo(rows, 6);
          if (!children) continue;
          const below = children.map((child) => tree.nodes[child]);
          expect(sum(below.map((child) => child.rows))).toBeCloseTo(rows, 6);
          for (const [label, count] of counts?.entries() ?? []) {
            expect(sum(below.map((child) => child.counts[label]))).toBeCloseTo(count, 6);
          }
        }
        const fresh = randomTable(2, { rows: 200, levels: 7 });
        const expected = predictions(tree, fresh);
        expect(expected.every(Number.isFinite)).toBe(true);
        expect(predictions(loadTree(saveTree(tree)), fresh)).toEqual(expected);
      },
    );

    test("with no value missing, each node counts exactly the rows that reach it", async () => {
      const whole = randomTable(3, { rows: 150, missingShare: 0 });
      const tree = await grow(whole, { maxDepth: 3 });
      visitNodes(tree, whole.features, whole.rows, (node, rows) =>
        expect(tree.nodes[node].rows).toBe(rows.length),
      );
    });

    test("gives the same tree again, whether or not it pauses, and leaves the data alone", async () => {
      const first = await grow(data, { maxDepth: 4 });
      const twin = randomTable(1, { rows: 100 });
      expect(data.features.map(sortedRows)).toEqual(twin.features.map(sortedRows));
      expect(data).toEqual(twin);
      expect(await grow(twin, { maxDepth: 4 }, { signal: new AbortController().signal })).toEqual(first);
    });

    test.each([3, "auto"])("at depth %s, reports progress that never goes back", async (maxDepth) => {
      const shares = [];
      await grow(randomTable(5, { rows: 40 }), { maxDepth }, { onProgress: ({ done }) => shares.push(done) });
      expect(shares).toEqual(shares.toSorted((a, b) => a - b));
      expect(shares[0]).toBeGreaterThanOrEqual(0);
      expect(shares.at(-1)).toBeGreaterThan(0);
      expect(shares.at(-1)).toBeLessThanOrEqual(1);
    });

    test.each(["before it starts", "by a message while it runs"])("stops when cancelled %s", async (when) => {
      const controller = new AbortController();
      const cancel = () => controller.abort(new Error("Cancelled"));
      if (when === "before it starts") cancel();
      // A timer fires only if the learner gives way to the event loop.
      else setTimeout(cancel);
      const fitting = grow(LARGE[task], { maxDepth: "auto" }, { signal: controller.signal });
      if (learner.id === "gosdt") expect((await fitting).report.search.optimal).toBe(false);
      else await expect(fitting).rejects.toThrow("Cancelled");
    });

    test.each([
      ["huge", 1.6e308, 1.7e308],
      ["opposite and huge", -1.7e308, 1.7e308],
      ["tiny", 5e-324, 1e-323],
      ["neighbouring", 1, 1 + Number.EPSILON],
      ["finite and infinite", 7, Infinity],
      ["infinite and finite", -Infinity, -7],
      ["both infinite", -Infinity, Infinity],
      ["category", "no", "yes"],
    ])("parts two values that are %s", async (_, low, high) => {
      const targets = repeat([0, 1], 20);
      const table = tableOf({ x: repeat([low, high], 20) }, targets);
      const tree = loadTree(saveTree(await grow(table)));
      expect(predictions(tree, table)).toEqual(targets.map((target) => expect.closeTo(target, 6)));
    });

    test.each([
      ["one row", { x: [1] }, [1]],
      ["one target", { x: [1, 2, 3, 4] }, [1, 1, 1, 1]],
      ["constant columns", { x: [5, 5, 5, 5], kind: ["a", "a", "a", "a"] }, [0, 1, 0, 1]],
      ["both zeros", { x: [0, -0, 0, -0] }, [0, 1, 0, 1]],
      ["only missing values", { x: [null, null, null, null] }, [0, 1, 0, 1]],
      ["no columns", {}, [0, 1, 0, 1]],
    ])("makes one leaf of a table with %s", async (_, columns, targets) => {
      for (const maxDepth of [2, "auto"]) {
        expect(loadTree(saveTree(await grow(tableOf(columns, targets), { maxDepth }))).nodes).toHaveLength(1);
      }
    });
  });

  if (!learner.tasks.includes("regression")) {
    test("says that it cannot regress", async () => {
      await expect(grow(randomNumberTable(1, { rows: 20 }))).rejects.toThrow(/does not do regression/);
    });
  }
});
