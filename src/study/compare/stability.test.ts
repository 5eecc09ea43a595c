import { describe, expect, test } from "vitest";
import { predictionsOf } from "../../evaluate/score.ts";
import { compare } from "../../index.ts";
import { subset } from "../../table/subset.ts";
import { usedColumns } from "../../tree/shape.ts";
import { configurationsFor, prepareRequest } from "../problem/request.ts";
import { tableOf } from "../test-tables.ts";
import { compareDirectly } from "./direct.ts";
import { planCrossValidation } from "./plan.ts";
import { describeCuts, describeStability, isShaky, stabilityOf, thresholdsOf } from "./stability.ts";
import { fitPredictor } from "./trial.ts";

/** Two columns that tell the target equally well, so that luck decides which comes first. */
const twins = await tableOf("day,ward,a,b,noise,amount,y", 240, (random, row) => {
  const [a, b] = [random(), random()];
  const amount = a + b + random() / 2;
  return [row + 0.5, `ward ${row % 12}`, a, b, random(), amount, amount > 1.25 ? "high" : "low"];
});
const ON_TWINS = { target: "y", exclude: ["day", "ward", "amount"] };

async function measure(table, request, learner = "cart") {
  const prepared = prepareRequest(table, request);
  const configured = configurationsFor({ ...request, learners: [learner], options: {} }, prepared);
  const { findings } = await compareDirectly(prepared, configured, {}, {});
  const [configuration] = configured.configurations;
  return { prepared, configuration, folds: findings.total, stability: stabilityOf(findings.standings[0]) };
}

test.each([
  ["at random", {}],
  ["by time", { testLatest: "day" }],
  ["by group", { testGroups: "ward" }],
  ["with costs and limits", { costs: { high: 4 }, maxLeaves: 3, minLeaf: 30 }],
  ["for a number", { target: "amount", exclude: ["day", "ward", "y"] }],
])("the figures are those of growing each fold's tree and counting, %s", async (_, change) => {
  const { prepared, configuration, folds, stability } = await measure(twins, { ...ON_TWINS, ...change });
  const { data, partitions } = planCrossValidation(prepared.data, 0);
  const refits = [];
  for (const { train } of partitions.slice(0, folds)) {
    const tree = await fitPredictor(configuration, subset(data, train), {});
    refits.push({ tree, learned: new Set(train), predicted: predictionsOf(tree, data) });
  }
  const count = (isSo) => refits.filter(({ tree }) => isSo(tree)).length;
  const rootOf = (tree) => tree.nodes[0].split?.column;

  expect(stability.refits).toBe(refits.length);
  expect(stability.sameRoot).toBe(count((tree) => rootOf(tree) === rootOf(stability.tree)));
  expect(stability.columns.map(({ column }) => column).sort()).toEqual(
    [...new Set([stability, ...refits].flatMap(({ tree }) => [...usedColumns(tree)]))].sort(),
  );
  for (const { column, asRoot, used, splits } of stability.columns) {
    expect(asRoot).toBe(count((tree) => rootOf(tree) === column));
    expect(used).toBe(count((tree) => usedColumns(tree).has(column)));
    const cuts = refits.flatMap(({ tree }) =>
      tree.nodes.flatMap(({ split }) => (split?.column === column ? split.threshold : [])),
    );
    expect(thresholdsOf(splits.flat()).sort()).toEqual(cuts.sort());
  }

  const changes = refits.flatMap((first, place) =>
    refits
      .slice(0, place)
      .flatMap((second) =>
        [...first.predicted.keys()]
          .filter((row) => !first.learned.has(row) && !second.learned.has(row))
          .map((row) => Math.abs(first.predicted[row] - second.predicted[row]) > stability.tolerance),
      ),
  );
  expect(stability.changeRate).toBeGreaterThan(0);
  expect(stability.changeRate).toBe(changes.filter(Boolean).length / changes.length);
});

describe("the verdict", () => {
  test("calls a pick shaky whose root is down to luck, in the words of its own figures", async () => {
    const { stability } = await measure(twins, ON_TWINS);
    const words = describeStability(stability);
    expect(words).toMatch(/^its root is "[ab]" in \d+ of 10 refits, and \d+% of predictions change between/);
    const { verdict } = await compare(twins, { ...ON_TWINS, learners: ["cart"] });
    expect(verdict.cautions).toContain(`The CART tree is shaky: ${words}.`);
  });

  test("does not, where two roots only ask the same questions in another order", async () => {
    const xor = await tableOf("a,b,y", 400, (random) => {
      const [a, b] = [random(), random()];
      return [a, b, a > 0.5 === b > 0.5 ? "even" : "odd"];
    });
    const { stability } = await measure(xor, {}, "gosdt");
    expect(stability.changeRate).toBeLessThan(0.05);
    expect(isShaky({ ...stability, sameRoot: 0 })).toBe(false);
  });

  test("says nothing of an ensemble, which has no one root", async () => {
    expect((await measure(twins, { ...ON_TWINS, sampling: { trees: 3 } })).stability).toBeUndefined();
  });
});

test.each([
  [17, 0.1, true],
  [18, 0.1, false],
  [25, 0.33, false],
  [25, 0.34, true],
  [17, Number.NaN, true],
  [25, Number.NaN, false],
])("the same root in %i of 25 refits, with a change rate of %d, is shaky: %s", (sameRoot, changeRate, is) => {
  expect(isShaky({ refits: 25, sameRoot, changeRate })).toBe(is);
});

test("with a fold for each group, no row is new to two refits, and no rate of change is claimed", async () => {
  const sites = await tableOf("site,x,y", 90, (_, row) => [`site ${row % 3}`, row % 10, row % 10 > 4]);
  const { stability } = await measure(sites, { target: "y", testGroups: "site" });
  expect(describeStability(stability)).toBe('its root is "x" in 3 of 3 refits');
});

test("a lone leaf and a hyperplane are each described as what they are", async () => {
  const wordsFor = async (...args) => describeStability((await measure(twins, ...args)).stability);
  expect(await wordsFor({ ...ON_TWINS, maxDepth: 0 })).toMatch(/^it is a lone leaf in 10 of 10 refits/);
  expect(await wordsFor({ ...ON_TWINS, maxDepth: 1 }, "tao-oblique")).toMatch(
    /^its root weighs much the same columns in 10 of 10 refits/,
  );
});

describe("cuts are described", () => {
  const tree = { columns: [{ name: "day", type: "date" }] };
  const at = (column) => (threshold) => ({ kind: "threshold", column, threshold });
  const into = (...groups) => ({ kind: "category", column: "soil", groups: groups.map((g) => g.split(" ")) });

  test.each([
    [[5, 1, 100, 4, 2, 3, 9, 8, 7, 6].map(at("x")), "2 to 9"],
    [[3, 3].map(at("x")), "3"],
    [[0, 864e5].map(at("day")), "1970-01-01 to 1970-01-02"],
    [[into("clay loam", "sand"), into("sand", "clay loam")], "sand | clay, loam"],
    [
      [into("clay", "loam sand"), into("clay loam", "sand"), into("sand", "clay loam")],
      "67%: sand | clay, loam",
    ],
    [[{ kind: "missing", column: "x" }, at("x")(1)], "50%: missing | present"],
    [[], ""],
  ])("in case %#", (splits, text) => {
    expect(describeCuts(tree, splits)).toBe(text);
  });
});
