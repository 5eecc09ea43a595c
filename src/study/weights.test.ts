import { describe, expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { featureUse } from "../evaluate/feature-use.ts";
import { correctedError, linearised, shareInterval } from "../evaluate/intervals.ts";
import { mean } from "../evaluate/metrics.ts";
import { scorecard } from "../evaluate/scorecard.ts";
import { exportTree } from "../export/export-tree.ts";
import { leavesCsv } from "../export/leaves.ts";
import { readTable } from "../table/readers/read.ts";
import { countsOf, weightOf } from "../tree/counts.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import { predictProbabilities } from "../tree/predict.ts";
import { rateOf } from "../tree/rates.ts";
import { simplify } from "../tree/simplify.ts";
import { treeToSvg } from "../views/tree-to-svg.tsx";
import { compareDirectly } from "./compare/direct.ts";
import { stabilityOf } from "./compare/stability.ts";
import { fitBaseline, fitPredictor } from "./compare/trial.ts";
import { applyEdit } from "./edit/editing.ts";
import { findAgreement, findErrors, findRocCurves } from "./inspect/examining.ts";
import { findImportance } from "./inspect/importance.ts";
import { tabulateLeaves } from "./inspect/leaves.ts";
import { findRivals } from "./inspect/rivals.ts";
import { scoreSavedTree } from "./inspect/saved-tree.ts";
import { describeProblem } from "./problem/problem.ts";
import { configurationsFor, prepareRequest } from "./problem/request.ts";

const random = seededRandom(1);
/** Clay weighs more, so that ignoring the weights changes every figure. */
const ROWS = Array.from({ length: 240 }, () => {
  const [x, z] = [random(), random()].map((value) => Math.round(1000 * value));
  const soil = ["clay", "loam", "sand"][Math.floor(3 * random())];
  const size = Math.round(x + (soil === "clay" ? 400 : 0) + 700 * random());
  const w = 1 + Math.floor((soil === "clay" ? 9 : 3) * random());
  return { x, z, soil, size, kind: size > 1200 ? "big" : "small", w };
});

function tableOf(rows) {
  return readTable([Object.keys(rows[0]), ...rows.map(Object.values)].join("\n"));
}
const weighted = await tableOf(ROWS);
const scaled = await tableOf(ROWS.map((row) => ({ ...row, w: row.w * 0.037 })));
const repeated = await tableOf(ROWS.flatMap((row) => new Array(row.w).fill(row)));

const BY_KIND = { target: "kind", exclude: ["size"] };
const PROBLEMS = [
  ["accuracy", { ...BY_KIND, goal: "accuracy" }],
  ["balanced costs", { ...BY_KIND, costs: "balanced" }],
  ["given costs", { ...BY_KIND, costs: { big: 3 } }],
  ["three classes", { target: "soil", exclude: ["kind"] }],
  ["regression", { target: "size", exclude: ["kind"] }],
];

const withWeights = (table, problem) => prepareRequest(table, { testShare: 0, ...problem, weight: "w" });
const without = (table, problem) =>
  prepareRequest(table, { testShare: 0, ...problem, exclude: [...problem.exclude, "w"] });
const configured = (prepared, learners = ["cart"]) =>
  configurationsFor({ learners, maxDepth: 3, options: {} }, prepared);
const grow = (prepared) => fitPredictor(configured(prepared).configurations[0], prepared.train, {});

/** Plain data to nine digits, less the fields that are named. */
function figures(value, ...omitted) {
  return JSON.parse(
    JSON.stringify(value, (key, field) => {
      if (omitted.includes(key)) return undefined;
      if (field instanceof Map) return [...field];
      return typeof field === "number" ? Number(Number(field.toFixed(11)).toPrecision(9)) : field;
    }),
  );
}

describe.each(PROBLEMS)("for %s", (_, problem) => {
  /** What one tree gives once it is counted on some rows. */
  async function findingsOn(prepared, grown) {
    const edit = (tree, change) => applyEdit(prepared, tree, change, {});
    const tree = await edit(grown, { recount: true });
    const pruned = await edit(tree, { at: [0], prune: true });
    const both = { side: "train", trees: [tree, pruned] };
    const nodesOf = (counted) =>
      counted.nodes.map((node) => [
        node.split,
        node.prediction,
        node.deviation,
        weightOf(node),
        countsOf(counted, node),
      ]);
    const { chance, rareClass, positive } = describeProblem(prepared);
    const baseline = await fitBaseline(prepared.train);
    return {
      study: { chance, rareClass, positive, costs: baseline.costs },
      cards: [tree, baseline].map((one) => scorecard(one, prepared.train)),
      nodes: [
        tree,
        simplify(tree),
        loadTree(saveTree(tree)),
        await edit(tree, { round: true }),
        await edit(tree, { split: { column: "z", threshold: 500 } }),
      ].map(nodesOf),
      rates: tree.classes.map((label) => tree.nodes.map((node) => rateOf(tree, node, label))),
      probabilities: tree.classes.length > 0 && predictProbabilities(tree, weighted),
      confusions: findErrors(prepared, both).map(({ confusion }) => confusion),
      curves: findRocCurves(prepared, both),
      agreement: findAgreement(prepared, both),
      use: featureUse(tree),
      leaves: tabulateLeaves(prepared, tree).lines,
      rivals: await findRivals(prepared, { tree, node: 0 }, {}),
      // A histogram has more bins for more rows, up to a limit that the root has reached.
      chart: scoreSavedTree(prepared, tree).evidence.splits[0].layers,
    };
  }

  test("a whole-number weight gives the figures of repeating the row", async () => {
    const plain = without(repeated, problem);
    const tree = await grow(plain);
    const ofRows = ["rows", "effectiveRows", "interval"];
    const expected = figures(await findingsOn(plain, tree), ...ofRows);
    expect(figures(await findingsOn(withWeights(weighted, problem), tree), ...ofRows)).toEqual(expected);
    expect(figures(await findingsOn(without(weighted, problem), tree), ...ofRows).cards).not.toEqual(
      expected.cards,
    );
  });

  test("scaling the weights changes no score, interval or verdict", async () => {
    const [first, second] = await Promise.all(
      [weighted, scaled].map(async (table) => {
        const prepared = withWeights(table, { ...problem, testShare: 0.3 });
        const { result, findings } = await compareDirectly(prepared, configured(prepared), {}, {});
        const [{ tree }] = result.standings;
        return figures(
          {
            result,
            heldOut: findings.heldOut.map(({ card, interval }) => ({ card, interval })),
            contrasts: findings.outcome.contrasts,
            stability: stabilityOf(findings.standings[0]),
            leaves: tabulateLeaves(prepared, tree).lines,
            importance: await findImportance(prepared, { tree, side: "test" }, {}),
          },
          ...["tree", "weight", "hits"],
        );
      }),
    );
    expect(second).toEqual(first);
    expect(first.result.verdict.evidence).toContain('weighted by "w"');
  });
});

test("equal weights give the comparison that no weights do", async () => {
  const equal = await tableOf(ROWS.map((row) => ({ ...row, w: 2.5 })));
  const [first, second] = await Promise.all(
    [without, withWeights].map(async (prepare) => {
      const prepared = prepare(equal, { ...BY_KIND, goal: "accuracy", testShare: 0.3 });
      const { findings } = await compareDirectly(prepared, configured(prepared), {}, {});
      return figures([findings.standings, findings.heldOut], "trial", "folds");
    }),
  );
  expect(second).toEqual(first);
});

test("pooled over folds, the baseline's accuracy is its class's share of all the weight", async () => {
  const prepared = withWeights(weighted, { ...BY_KIND, goal: "accuracy" });
  const { result } = await compareDirectly(prepared, configured(prepared), {}, {});
  const tree = await grow(prepared);
  expect(result.baseline.mean).toBeCloseTo(rateOf(tree, tree.nodes[0], "small"), 12);
});

test("folds of unequal weight get the mean and the standard error of a ratio", () => {
  const values = linearised([0.5, 0.8, 0.6], [1, 4, 1]);
  expect(mean(values)).toBeCloseTo(4.3 / 6, 12);
  const residuals = [0.5 - 4.3 / 6, 4 * (0.8 - 4.3 / 6), 0.6 - 4.3 / 6];
  expect(correctedError(values, 0)).toBeCloseTo((Math.hypot(...residuals) * Math.sqrt(3 / 2)) / 6, 12);
});

test("an interval goes by Kish's effective number of rows, and a few heavy rows get a caution", async () => {
  const table = await tableOf(ROWS.map((row, index) => ({ ...row, w: index < 10 ? 100 : 1 })));
  const prepared = withWeights(table, { ...BY_KIND, goal: "accuracy" });
  const { rows, value, interval } = tabulateLeaves(prepared, await grow(prepared)).overall.train;
  expect(rows).toBe(240);
  expect(figures(interval)).toEqual(figures(shareInterval(value, 1230 ** 2 / 100_230)));
  const { result } = await compareDirectly(prepared, configured(prepared), {}, {});
  expect(result.verdict.cautions.join()).toContain("240 rows say only as much as 15 of equal weight");
});

test("a column's importance is about that in the repeated table", async () => {
  const problem = { target: "size", exclude: ["kind"] };
  const tree = await grow(without(repeated, problem));
  const [expected, found] = await Promise.all(
    [without(repeated, problem), withWeights(weighted, problem)].map(async (prepared) => {
      const { losses } = await findImportance(prepared, { tree, side: "train" }, {});
      return mean(losses.get("soil"));
    }),
  );
  expect(Math.abs(found / expected - 1)).toBeLessThan(0.05);
});

test("a recall to reach catches that share of the weight", async () => {
  // The rows that are hardest to catch weigh the most.
  const table = await tableOf(ROWS.map((row) => ({ ...row, w: row.kind === "big" && row.x < 500 ? 30 : 1 })));
  const prepared = withWeights(table, { ...BY_KIND, minRecall: 0.9, maxLeaves: 2 });
  expect(scorecard(await grow(prepared), prepared.train).recall).toBeGreaterThanOrEqual(0.9);
});

test("a column is a leak if it restates nearly all of the weight, but not just a few heavy rows", async () => {
  const leaksOf = async (isCopied, w) => {
    const rows = ROWS.map((row, index) => ({
      ...row,
      copy: isCopied(index) ? row.kind : "small",
      w: w(index),
    }));
    return withWeights(await tableOf(rows), BY_KIND).guards.map(({ column }) => column);
  };
  const heavyIf = (isHeavy) => (index) => (isHeavy(index) ? 1000 : 1);
  const [isEven, isFirst] = [(index) => index % 2 === 0, (index) => index < 8];
  expect(await leaksOf(isEven, () => 1)).toEqual([]);
  expect(await leaksOf(isEven, heavyIf(isEven))).toEqual(["copy"]);
  expect(await leaksOf(isFirst, heavyIf(isFirst))).toEqual([]);
  expect(await leaksOf(() => true, heavyIf(isFirst))).toEqual(["copy"]);
});

describe("a weighted tree", async () => {
  const prepared = withWeights(weighted, BY_KIND);
  const tree = await grow(prepared);

  test("says what it is weighted by, and keeps its counts of rows", () => {
    for (const format of ["rules", "sql", "js", "python", "dot", "mermaid"])
      expect(exportTree(tree, format)).toMatch(/weighted by \S*w\S*\./);
    expect(treeToSvg(tree)).toMatch(/weighted by .*w.*/);
    expect(exportTree(tree, "dot")).toContain(`240 rows weighing ${weightOf(tree.nodes[0])}`);
    expect(leavesCsv(tabulateLeaves(prepared, tree))).toContain(
      "train_rows,train_weight,train_weight(big),train_rate",
    );
  });

  test("is scored by the problem's weights, and charted only on its own", async () => {
    const plain = without(weighted, BY_KIND);
    const unweighted = await grow(plain);
    expect(scoreSavedTree(prepared, tree).evidence).toBeDefined();
    for (const [problem, stored] of [
      [plain, tree],
      [prepared, unweighted],
      [withWeights(scaled, BY_KIND), tree],
    ])
      expect(scoreSavedTree(problem, stored).evidence).toBeUndefined();
    expect(scoreSavedTree(prepared, unweighted).trial.trainScore).toBe(
      scoreSavedTree(without(repeated, BY_KIND), unweighted).trial.trainScore,
    );
  });

  test("is refused if a node lacks its weight", () => {
    const nodes = tree.nodes.with(1, { ...tree.nodes[1], weight: undefined });
    expect(() => loadTree(saveTree({ ...tree, nodes }))).toThrow("node 1 must have a weight");
  });

  test("keeps its weights in format 2", async () => {
    const rows = Array.from({ length: 900 }, (_, x) => ({
      x: x / 2,
      kind: `k${x >> 1}`,
      w: 1 + (x % 2) / 2,
    }));
    const many = withWeights(await tableOf(rows), { target: "kind" });
    const [configuration] = configurationsFor(
      { learners: ["cart"], maxDepth: "none", options: {} },
      many,
    ).configurations;
    const loaded = loadTree(saveTree(await fitPredictor(configuration, many.train, {})));
    expect(loaded).toMatchObject({ format: 2, weight: "w" });
    expect(loaded.nodes[0]).toMatchObject({ rows: 900, weight: 1125 });
    expect(loaded.nodes[0].counts).toEqual(new Array(450).fill(2.5));
  });
});
