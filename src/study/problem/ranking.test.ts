import { describe, expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { sum } from "../../core/sum.ts";
import {
  compare,
  editTree,
  fit,
  fitEnsemble,
  loadEnsemble,
  loadTree,
  predict,
  predictProbabilities,
  readTable,
  saveTree,
  simplify,
} from "../../index.ts";
import { LEARNERS } from "../../learners/registry.ts";
import { leafCount, treeDepth } from "../../tree/shape.ts";

/** The risk of "left" rises with `x` and for a monthly plan, and is under a half everywhere. */
async function customers(count, seed, others = ["stayed"]) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: count }, () => {
    const [x, plan] = [Math.round(1e3 * random()) / 1e3, random() < 0.5 ? "monthly" : "yearly"];
    const z = random() < 0.1 ? "" : random().toFixed(3);
    const hasLeft = random() < 0.005 + x ** 2 * (plan === "monthly" ? 0.45 : 0.15);
    const fate = hasLeft ? "left" : others[Math.floor(Number(z) * others.length) % others.length];
    return { x, plan, z, w: x < 0.5 ? 4 : 1, fate };
  });
  const csv = ["x,plan,z,w,fate", ...rows.map((row) => Object.values(row).join())].join("\n");
  return { rows, table: await readTable(csv) };
}

const training = await customers(1200, 0);
const fresh = await customers(10_000, 1);
const usual = { target: "fate", positive: "left", exclude: ["w"], learner: "cart", maxDepth: 3 };

/** What a predictor does on some rows, counted from its public answers alone. */
function measure(predictor, { rows, table }, weightOf = (_) => 1) {
  const answers = predict(predictor, table);
  const label = predictor.classes.indexOf("left");
  const risks = predictProbabilities(predictor, table).map((shares) => shares[label]);
  const weigh = (isIn) => sum(rows.map((row, index) => (isIn(row, index) ? weightOf(row) : 0)));
  const isFlagged = (_, index) => answers[index] === "left";
  const isLeft = (row) => row.fate === "left";
  return {
    risks,
    recall: weigh((row, index) => isLeft(row) && isFlagged(row, index)) / weigh(isLeft),
    flagged: weigh(isFlagged) / weigh(() => true),
    isFromTheTop:
      Math.min(...risks.filter(isFlagged)) > Math.max(...risks.filter((_, row) => !isFlagged(_, row))),
  };
}

describe.each(LEARNERS)("$label", ({ id }) => {
  const grow = (goal) =>
    fit(training.table, {
      ...usual,
      learner: id,
      maxDepth: 2,
      ...goal,
      ...(id === "gosdt" && { budget: 50 }),
    });

  test("flags nearly its share from the riskiest leaf down, within its limits", async () => {
    const tree = await grow({ flagShare: 0.1 });
    const { flagged, recall, isFromTheTop } = measure(tree, training);
    expect([isFromTheTop, treeDepth(tree) <= 2]).toEqual([true, true]);
    expect(flagged).toBeLessThanOrEqual(0.1);
    expect(recall).toBeGreaterThan(0.2);
    expect(Math.min(...tree.nodes.map(({ rows }) => rows))).toBeGreaterThanOrEqual(24);
  });

  test("reaches a recall without flagging every row", async () => {
    const { flagged, recall, isFromTheTop } = measure(await grow({ minRecall: 0.85 }), training);
    expect([isFromTheTop, recall >= 0.85, flagged < 0.9]).toEqual([true, true, true]);
  });
});

describe("a tree that ranks", () => {
  test.each([
    ["cart", { maxDepth: "auto" }],
    ["c45", {}],
    ["c45", { maxLeaves: 5 }],
    ["c50", {}],
    ["tao", {}],
  ])("keeps leaves that agree in class but not in risk: %s %o", async (learner, limits) => {
    const { table } = await customers(6000, 2);
    const tree = await fit(table, { ...usual, learner, goal: "ranking", ...limits });
    const leavesOf = (index) => tree.nodes[index].children?.flatMap(leavesOf) ?? [tree.nodes[index]];
    const agrees = (_, index) => new Set(leavesOf(index).map(({ prediction }) => prediction)).size === 1;
    expect(tree.nodes.filter((node, index) => node.split && agrees(node, index))).not.toEqual([]);
    expect(measure(simplify(tree), fresh).risks).toEqual(measure(tree, fresh).risks);
  });

  test("has a least leaf, unless one is given", async () => {
    const least = async (options) => {
      const { nodes } = await fit(training.table, {
        ...usual,
        maxDepth: "none",
        goal: "ranking",
        ...options,
      });
      return Math.min(...nodes.map(({ rows }) => rows));
    };
    expect([await least({}), await least({ minLeaf: 1 }), await least({ minLeaf: 50 })]).toEqual([24, 1, 50]);
  });

  test("is saved in format 1, and gives the same answers", async () => {
    const tree = await fit(training.table, { ...usual, flagShare: 0.1 });
    const saved = loadTree(saveTree(tree));
    expect([saved.format, leafCount(simplify(saved))]).toEqual([1, leafCount(tree)]);
    expect(measure(saved, fresh)).toEqual(measure(tree, fresh));
  });

  test("meets its share and its recall by weight", async () => {
    const weighted = async (goal) => {
      const tree = await fit(training.table, { ...usual, exclude: [], weight: "w", ...goal });
      return measure(tree, training, ({ w }) => w);
    };
    const { flagged } = await weighted({ flagShare: 0.1 });
    expect([flagged > 0.07, flagged <= 0.1]).toEqual([true, true]);
    expect((await weighted({ minRecall: 0.9 })).recall).toBeGreaterThanOrEqual(0.9);
  });

  test("among three classes spends no split on the other two, and predicts them where it does not flag", async () => {
    const three = await customers(1200, 0, ["stayed", "paused"]);
    const [tree, ofTwo] = await Promise.all(
      [three, training].map(({ table }) => fit(table, { ...usual, flagShare: 0.2 })),
    );
    expect(measure(tree, three)).toEqual(measure(ofTwo, training));
    expect(new Set(predict(tree, three.table))).toEqual(new Set(["left", "stayed", "paused"]));
  });

  test("keeps to its goal through an edit, and to a label set by hand", async () => {
    const tree = await fit(training.table, { ...usual, minRecall: 0.6 });
    const edit = (from, change) => editTree(from, training.table, change);
    for (const change of [{ at: [1], prune: true }, { optimise: true }, { regrow: { learner: "c45" } }]) {
      const { recall, isFromTheTop } = measure(await edit(tree, change), training);
      expect([recall >= 0.6, isFromTheTop]).toEqual([true, true]);
    }
    const stump = await fit(training.table, { ...usual, minRecall: 0.6, maxDepth: 1 });
    const labelled = await edit(await edit(stump, { at: [0], label: "left" }), { optimise: true });
    expect([stump, labelled].map(({ nodes }) => nodes[1].prediction)).toEqual(["stayed", "left"]);
  });

  test("says so if it can flag no row, and what would help", async () => {
    const tree = await fit(training.table, { ...usual, exclude: ["w", "x", "z"], flagShare: 0.1 });
    expect(measure(tree, training).flagged).toBe(0);
    expect(tree.report.warnings).toEqual([expect.stringMatching(/flags no row.*only 10%.*larger share/)]);
  });

  test("allows for a deep tree's luck in reaching a recall", async () => {
    const tree = await fit(training.table, { ...usual, maxDepth: 5, minRecall: 0.8 });
    expect(measure(tree, fresh).recall).toBeGreaterThan(0.76);
  });
});

describe("an ensemble that ranks", () => {
  const grow = (goal) => fitEnsemble(training.table, { ...usual, trees: 20, ...goal });

  test("flags its share by the mean of its trees' risks, also once it is saved", async () => {
    const ensemble = loadEnsemble(saveTree(await grow({ flagShare: 0.1 })));
    const { flagged, risks, isFromTheTop } = measure(ensemble, training);
    expect([ensemble.format, isFromTheTop, flagged > 0.09, flagged <= 0.1]).toEqual([3, true, true, true]);
    const first = ensemble.trees.map((tree) => measure(tree, training).risks[0]);
    expect(risks[0]).toBeCloseTo(sum(first) / 20, 9);
  });

  test("reaches a recall on new rows, however deep its trees", async () => {
    const { recall, flagged } = measure(await grow({ minRecall: 0.9, maxDepth: "none" }), fresh);
    expect([recall > 0.87, flagged < 0.75]).toEqual([true, true]);
  });
});

describe("a comparison's score", () => {
  const { learner, ...problem } = usual;
  const common = { ...problem, learners: [learner], test: fresh.table };
  const scored = async (goal) => {
    const { metric, standings } = await compare(training.table, { ...common, ...goal });
    return { metric, score: standings[0].testScore, ...measure(standings[0].tree, fresh) };
  };

  test("for a ranking is the chance that a positive row ranks above another", async () => {
    const { metric, score, risks } = await scored({ goal: "ranking" });
    const [left, others] = [true, false].map((is) =>
      risks.filter((_, row) => (fresh.rows[row].fate === "left") === is),
    );
    const wins = left.map((risk) => sum(others.map((other) => (Math.sign(risk - other) + 1) / 2)));
    expect([metric, score]).toEqual(["auc", expect.closeTo(sum(wins) / left.length / others.length, 9)]);
  });

  test("for a share is what a list of that length catches", async () => {
    const { metric, score, risks } = await scored({ flagShare: 0.1 });
    const last = risks.toSorted((a, b) => b - a)[999];
    const count = (isIn) => risks.filter(isIn).length;
    const tied = (1000 - count((risk) => risk > last)) / count((risk) => risk === last);
    const chances = risks.flatMap((risk, row) =>
      fresh.rows[row].fate === "left" ? [risk === last ? tied : Number(risk > last)] : [],
    );
    expect([metric, score]).toEqual(["recallAtShare", expect.closeTo(sum(chances) / chances.length, 9)]);
  });
});
