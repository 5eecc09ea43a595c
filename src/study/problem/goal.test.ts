import { describe, expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import {
  compare,
  fit,
  fitEnsemble,
  InputError,
  predict,
  predictProbabilities,
  readTable,
} from "../../index.ts";
import { leafCount, treeDepth } from "../../tree/shape.ts";

/** The risk of "bad" rises with `x`, to a third at most, so it is never the likelier class. */
function loans(rows, seed) {
  const random = seededRandom(seed);
  const lines = Array.from({ length: rows }, () => {
    const x = Math.round(1e3 * random()) / 1e3;
    return [x, random().toFixed(3), random() < x ** 4 / 3 ? "bad" : "good"];
  });
  return { csv: ["x,noise,loan", ...lines].join("\n"), labels: lines.map((line) => line[2]) };
}

const table = await readTable(loans(1500, 0).csv);
const cart = { learner: "cart", minLeaf: 30 };

describe("a goal", () => {
  const warningsWith = async (goal) => {
    const warnings = [];
    await fit(table, { ...cart, ...goal, onWarning: (warning) => warnings.push(warning) });
    return warnings;
  };

  test("starts balanced where a class is rare, with a warning that names the way to accuracy", async () => {
    expect(await fit(table, cart)).toEqual(await fit(table, { ...cart, costs: "balanced" }));
    expect(await warningsWith({})).toEqual([
      expect.stringMatching(/^Only \d\.\d% of the rows are "bad".*goal: "accuracy"/),
    ]);
    expect(await warningsWith({ costs: "balanced" })).toEqual([]);
  });

  test("of accuracy has no costs, and is said to be idle for a number", async () => {
    const tree = await fit(table, { ...cart, goal: "accuracy" });
    expect([tree.costs, tree.positive, predict(tree, table).includes("bad")]).toEqual([
      undefined,
      undefined,
      false,
    ]);
    expect(await warningsWith({ goal: "accuracy" })).toEqual([]);
    expect(await warningsWith({ target: "x", goal: "accuracy" })).toContainEqual(
      expect.stringContaining('goal: "accuracy") had no effect'),
    );
  });

  test("with costs flags rows whose real probability is under a half", async () => {
    const tree = await fit(table, { ...cart, costs: { Bad: 5 } });
    expect(tree).toMatchObject({ classes: ["bad", "good"], costs: [5, 1], positive: "bad" });
    const labels = predict(tree, table);
    expect(labels).toContain("bad");
    for (const [row, [bad]] of predictProbabilities(tree, table).entries()) {
      expect(labels[row]).toBe(bad > 1 / 6 ? "bad" : "good");
      expect(bad).toBeLessThan(0.5);
    }
  });

  test("reaches every tree of an ensemble", async () => {
    const { trees } = await fitEnsemble(table, { ...cart, trees: 3, costs: { bad: 5 } });
    expect(trees.map(({ costs }) => costs)).toEqual([
      [5, 1],
      [5, 1],
      [5, 1],
    ]);
  });

  test.each([0.6, 0.9])(
    "of recall %d catches about that share of fresh rows, and not all",
    async (minRecall) => {
      const fresh = loans(20_000, 1);
      const tree = await fit(table, { ...cart, maxDepth: 3, minRecall });
      const labels = predict(tree, await readTable(fresh.csv));
      const flagged = (wanted) => {
        const answers = labels.filter((_, row) => fresh.labels[row] === wanted);
        return answers.filter((answer) => answer === "bad").length / answers.length;
      };
      expect(flagged("bad")).toBeGreaterThan(minRecall - 0.05);
      expect(flagged("good")).toBeLessThan(minRecall - 0.25);
    },
  );

  test("of a recall that takes every row says so, and what would help", async () => {
    const { report } = await fit(table, { learner: "cart", maxDepth: 1, minRecall: 1, minLeaf: 700 });
    expect(report.warnings).toEqual([
      expect.stringMatching(/catch 100% of "bad" only by flagging every row.*Ask for less/),
    ]);
  });
});

test("with a limit on leaves and no depth, a tree is as deep as they need", async () => {
  const free = await fit(table, { learner: "cart", maxLeaves: 7, costs: "balanced" });
  expect([leafCount(free), treeDepth(free) > 2]).toEqual([7, true]);
  expect(treeDepth(await fit(table, { learner: "cart", maxLeaves: 7, maxDepth: 2 }))).toBe(2);
});

test.each([
  [{ costs: { fraud: 5 } }, /no class "fraud".*"bad" and "good"/],
  [{ costs: { bad: 0 } }, /cost of "bad" must be a positive number, not "0"/],
  [{ costs: { bad: Number.NaN } }, /cost of "bad"/],
  [{ costs: { bad: "5" } }, /cost of "bad"/],
  [{ costs: { bad: 1e300 } }, /billion/],
  [{ costs: "even" }, /"balanced"/],
  [{ positive: "fraud" }, /no class "fraud"/],
  [{ minRecall: 90 }, /such as 0.9, not "90"/],
  [{ minRecall: 0.9, costs: "balanced" }, /one or the other/],
  [{ goal: "accuracy", costs: "balanced" }, /"accuracy" cannot go with costs/],
  [{ goal: "accuracy", minRecall: 0.9 }, /"accuracy" cannot go with a recall/],
  [{ flagShare: 1 }, /below 1, such as 0.1, not "1"/],
  [{ flagShare: 0.1, minRecall: 0.9 }, /recall to reach cannot go with a share to flag/],
  [{ goal: "accuracy", flagShare: 0.1 }, /"accuracy" cannot go with a share/],
  [{ goal: "ranking", costs: "balanced" }, /"ranking" cannot go with costs/],
  [{ target: "x", goal: "ranking" }, /"x" is being predicted as a number/],
  [{ balanced: true }, /no option "balanced".*costs: "balanced"/],
  [{ goal: "speed" }, /goal must be "accuracy" or "ranking", not "speed"/],
  [{ testLatest: "x", testGroups: "noise" }, /testLatest or testGroups, not both/],
  [{ target: "x", costs: "balanced" }, /"x" is being predicted as a number/],
  [{ minLeaf: 2000 }, /2,000 rows in every leaf.*only 1,500/],
  [{ maxLeaves: 0 }, /maxLeaves must be a whole number from 1/],
])("%o is refused by name", async (options, message) => {
  const error = await fit(table, { learner: "cart", ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

describe("a comparison", () => {
  const options = { learners: ["cart", "id3"], minLeaf: 30 };

  test("under costs ranks the cheapest first, against always guessing the cheapest class", async () => {
    const { metric, positive, standings, baseline, verdict } = await compare(table, {
      ...options,
      costs: { bad: 30 },
    });
    expect([metric, positive]).toEqual(["cost", "bad"]);
    expect(standings[0].mean).toBeLessThanOrEqual(standings[1].mean);
    // Flagging everything costs one for each good row.
    const good = loans(1500, 0).labels.filter((label) => label === "good").length;
    expect(baseline).toMatchObject({ mean: expect.closeTo(good / 1500, 9), recall: 1, specificity: 0 });
    expect(verdict).toMatchObject({
      kind: "pick",
      cautions: [],
      evidence: expect.stringMatching(/^Cost per row.*catches \d+% of "bad"/),
    });
  });

  test("finds a tree worth using once the classes are treated alike", async () => {
    expect((await compare(table, { ...options, goal: "accuracy" })).verdict.kind).toBe("none");
    const { metric, standings, baseline, verdict } = await compare(table, { ...options, costs: "balanced" });
    expect([metric, baseline.mean, verdict.kind]).toEqual(["balancedAccuracy", 0.5, "pick"]);
    expect(standings[0].mean).toBeCloseTo((standings[0].recall + standings[0].specificity) / 2, 9);
  });

  test("for a recall is against flagging every row", async () => {
    const { metric, standings, baseline, verdict } = await compare(table, { ...options, minRecall: 0.9 });
    expect([metric, baseline.mean, verdict.kind]).toEqual(["specificityAtRecall", 0, "pick"]);
    expect(standings[0].recall).toBeGreaterThan(0.85);
  });
});
