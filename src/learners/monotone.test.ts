import { describe, expect, test } from "vitest";
import { randomIndex, seededRandom } from "../core/random.ts";
import { compare, editTree, fit, fitEnsemble, predict, predictProbabilities, readTable } from "../index.ts";
import { prepareRequest } from "../study/problem/request.ts";
import { leafCount, usedColumns } from "../tree/shape.ts";
import { wrongWays } from "../tree/wrong-way.ts";
import { withBounds } from "./core/monotone/bounds.ts";
import { optimiseAroundLocks } from "./local-search/tao/around-locks.ts";
import { LEARNERS } from "./registry.ts";

const SIZES = ["XS", "S", "M", "L", "XL"];
const NAMES = ["x", "day", "size", "z", "soil", "w", "amount", "outcome", "kind"];
const dayOf = (day) => new Date(864e5 * (19_000 + day)).toISOString().slice(0, 10);
/** Each column with a direction, from least to most, with values beyond and between those of the rows. */
const LADDERS = {
  x: Array.from({ length: 45 }, (_, step) => step / 2 - 1),
  day: Array.from({ length: 32 }, (_, step) => dayOf(step - 1)),
  size: SIZES,
};
const monotone = { x: "up", day: "down", size: "up" };

/** Every column's effect has a bend in it, so a free tree goes the wrong way. */
function rowsOf(seed, count) {
  const random = seededRandom(seed);
  const upTo = (most) => randomIndex(random, most);
  return Array.from({ length: count }, () => {
    const [x, day, size, z, soil] = [upTo(20), upTo(30), upTo(5), random(), upTo(6)];
    const signal =
      x / 8 + Math.sin(x / 2) - day / 20 + Math.cos(day / 3) + (size % 3) / 2 + (soil % 2 ? 2 * z : -z);
    const noisy = signal + 2 * random();
    const cells = [x, dayOf(day), SIZES[size], z.toFixed(3), "abcdef"[soil]];
    const targets = [
      Math.exp(noisy).toFixed(4),
      noisy > 2.6 ? "yes" : "no",
      ["p", "q", "yes"][Math.floor(Math.abs(noisy) / 1.4) % 3],
    ];
    return [
      ...cells.map((cell) => (random() < 0.06 ? "" : cell)),
      (0.2 + 3 * random() ** 3).toFixed(2),
      ...targets,
    ];
  });
}

const tableOf = (rows, like) =>
  readTable([NAMES, ...rows].join("\n"), like ? { like } : { orders: { size: SIZES } });
const asking = (target, more = {}) => ({
  target,
  exclude: ["w", "amount", "outcome", "kind"].filter((name) => name !== target && name !== more.weight),
  ...(target !== "amount" && { positive: "yes" }),
  ...more,
});

/** The slow way: moves each column of each row through its whole range, and counts the steps that go the wrong way. */
async function countWrongSteps(tree, rows) {
  let wrong = 0;
  for (const [column, ladder] of Object.entries(LADDERS)) {
    const table = await tableOf(
      rows.flatMap((row) => ladder.map((value) => row.with(NAMES.indexOf(column), value))),
      tree,
    );
    const answers = predict(tree, table);
    const series = [answers];
    if (tree.task === "classification") {
      const rates = predictProbabilities(tree, table).map((shares) => shares[tree.classes.indexOf("yes")]);
      series.splice(
        0,
        1,
        rates,
        ...(tree.classes.length === 2 ? [answers.map((label) => Number(label === "yes"))] : []),
      );
    }
    const sign = monotone[column] === "up" ? 1 : -1;
    for (const values of series)
      wrong += values.filter(
        (value, at) => at % ladder.length > 0 && sign * (value - values[at - 1]) < 0,
      ).length;
  }
  return wrong;
}

const PROBLEMS = [
  asking("outcome", { maxDepth: 5 }),
  asking("outcome", { maxLeaves: 7, weight: "w", costs: { yes: 3 } }),
  asking("outcome", { maxDepth: 3, flagShare: 0.1 }),
  asking("outcome", { maxDepth: "auto", minLeaf: 4 }),
  asking("kind", { maxDepth: 4, costs: { q: 4 }, multiway: true }),
  asking("amount", { maxDepth: 5, weight: "w", penalty: 0.5 }),
  asking("amount", { maxDepth: "none", logTarget: true }),
];

const OBEYING = LEARNERS.filter(({ keepsDirections }) => keepsDirections);

test("MetaTree, CART, ID3 and TAO are the learners that obey", () => {
  expect(OBEYING.map(({ id }) => id)).toEqual(["metatree", "cart", "id3", "tao"]);
});

describe.each(OBEYING)("$id", ({ id: learner, tasks }) => {
  const problems = PROBLEMS.filter(({ target }) => target !== "amount" || tasks.includes("regression"));
  test.each(problems)("no row moves the wrong way under %j", async (problem) => {
    const used = new Set();
    for (let seed = 0; seed < Number(process.env.COPSE_SEEDS ?? 2); seed++) {
      const rows = rowsOf(seed, 300);
      const tree = await fit(await tableOf(rows), { ...problem, learner, monotone, seed });
      for (const column of usedColumns(tree)) used.add(column);
      expect(await countWrongSteps(tree, rows.slice(0, 60)), `seed ${seed}`).toBe(0);
      expect(wrongWays(tree, monotone)).toEqual({});
    }
    expect([...used]).toEqual(expect.arrayContaining(["x"]));
  });
});

const rows = rowsOf(9, 400);
const table = await tableOf(rows);

test("the trees of an ensemble keep the directions together", async () => {
  for (const problem of [PROBLEMS[0], PROBLEMS[5]]) {
    const ensemble = await fitEnsemble(table, { ...problem, learner: "cart", monotone, trees: 5 });
    expect(await countWrongSteps(ensemble, rows.slice(0, 60))).toBe(0);
  }
});

test("a split is marked just where the slow way finds a row that goes wrong", async () => {
  // Every stretch of the other columns, so that the slow way misses no row.
  const grid = ["", ...SIZES].flatMap((size) =>
    ["", ..."abcdef"].map((soil) => ["", "", size, "", soil, 1, 1, "no", "p"]),
  );
  const everyRow = ["", ...LADDERS.x.filter(Number.isInteger)].flatMap((x) =>
    grid.map((row) => row.with(0, x)),
  );
  const verdicts = [];
  for (let seed = 0; seed < 14; seed++) {
    const problem = asking(seed % 2 ? "outcome" : "amount", { maxLeaves: 3 + (seed % 5), multiway: true });
    const learner = seed % 4 === 1 ? "id3" : "cart";
    const tree = await fit(await tableOf(rowsOf(seed, 150)), {
      ...problem,
      learner,
      exclude: [...problem.exclude, "z", "day"],
    });
    const isMarked = Object.keys(wrongWays(tree, monotone)).length > 0;
    expect(isMarked, `seed ${seed}`).toBe((await countWrongSteps(tree, everyRow)) > 0);
    verdicts.push(isMarked);
  }
  expect(new Set(verdicts).size).toBe(2);
});

test.each([PROBLEMS[0], PROBLEMS[6]])(
  "regrowing and optimising keep the tree's directions under %j",
  async (problem) => {
    let tree = await fit(table, { ...problem, learner: "cart", monotone, maxDepth: 2 });
    const edits = [
      { at: [0], regrow: { learner: "metatree", maxDepth: 3 } },
      { lock: true },
      { at: [1], lock: true },
      { regrow: { learner: "cart", maxDepth: 6 } },
      { optimise: true },
      { at: [1], optimise: true },
    ];
    const sizes = [];
    for (const edit of edits) {
      tree = await editTree(tree, table, edit, {
        onWarning: (warning) => expect(warning).not.toMatch(/direction/),
      });
      expect(await countWrongSteps(tree, rows.slice(0, 80)), JSON.stringify(edit)).toBe(0);
      sizes.push(leafCount(tree));
    }
    expect(Math.max(...sizes)).toBeGreaterThan(12);
    await expect(editTree(tree, table, { at: [0], regrow: { learner: "guide" } })).rejects.toThrow(
      /cannot keep to a direction|does not do/,
    );
  },
);

test("TAO prunes a branch that no row reaches", async () => {
  const split = (threshold, ...children) => ({
    split: { kind: "threshold", column: "x", threshold, missing: 0 },
    children,
  });
  const { data } = prepareRequest(table, { ...PROBLEMS[0], monotone, testShare: 0 });
  const root = split(12, {}, split(99, {}, split(100, {}, {})));
  const optimised = await optimiseAroundLocks(root, withBounds(data), 1, {});
  expect(JSON.stringify(optimised)).not.toMatch(/"threshold":(99|100)/);
});

test("an edit against a direction is made, and said to be", async () => {
  const tree = await fit(table, { ...PROBLEMS[0], learner: "cart", monotone: { x: "down" }, maxDepth: 0 });
  const warnings = [];
  const edited = await editTree(
    tree,
    table,
    { split: { column: "x", threshold: 12 } },
    { onWarning: (text) => warnings.push(text) },
  );
  expect(warnings).toEqual(['The rate of "yes" can rise as "x" rises, against the direction.']);
  expect(Object.keys(wrongWays(edited, edited.monotone))).toEqual(["0"]);
});

test("a learner that cannot obey sits out and says why, or fails if it was asked for", async () => {
  const problem = { ...asking("outcome"), monotone, reference: false };
  const { standings, warnings } = await compare(table, problem);
  expect(standings.map(({ learner }) => learner).sort()).toEqual(["cart", "id3", "metatree", "tao"]);
  expect(warnings).toContain("C4.5 and GOSDT cannot keep to a direction, and took no part.");
  const refused = (options) => expect(fit(table, { ...asking("outcome"), monotone, ...options })).rejects;
  await refused({ learner: "gosdt" }).toThrow("GOSDT cannot keep to a direction");
  await refused({ learner: "tao", start: "c45" }).toThrow("C4.5 cannot keep to a direction");
  await refused({ ...asking("amount"), positive: undefined, learner: "tao", leaves: "linear" }).toThrow(
    /Linear leaves cannot keep/,
  );
  await refused({ monotone: { soil: "up" } }).toThrow(/"soil" cannot have a direction/);
  await refused({ monotone: { x: "rising" } }).toThrow(/monotone must be .*"up" or "down"/);
  await refused({ derive: { dip: "abs(x - 9)" } }).toThrow(/"dip" is computed from "x"/);
});
