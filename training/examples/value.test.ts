import { expect, test } from "vitest";
import { seededRandom } from "../../src/core/random.ts";
import { areaUnder, risksOf, rocCurve } from "../../src/evaluate/roc.ts";
import { scoreTree } from "../../src/evaluate/score.ts";
import { rootNode } from "../../src/learners/metatree/node.ts";
import { planCuts } from "../../src/learners/metatree/plan.ts";
import { splitOf } from "../../src/learners/metatree/scores.ts";
import { allSlots, surveyOf } from "../../src/learners/metatree/testing/search.ts";
import { randomClassTable, randomNumberTable } from "../../src/learners/testing/tables.ts";
import { allRows } from "../../src/table/dataset.ts";
import { subset } from "../../src/table/subset.ts";
import { assembleTree } from "../../src/tree/assemble.ts";
import { leavesOfRows } from "../../src/tree/route.ts";
import { xorTask } from "../tasks/xor.ts";
import { heldOutValues } from "./value.ts";

const halves = (data) =>
  [0, 1].map((half) =>
    subset(
      data,
      allRows(data.rows).filter((row) => row % 2 === half),
    ),
  );

/** The value's definition, applied to a real tree one row at a time. */
function valueOfTree(tree, { features, rows, target }, accuracyWeight = 0.75) {
  let total = 0;
  for (const [row, leaf] of leavesOfRows(tree, features, rows).entries()) {
    const { counts, rows: size } = tree.nodes[leaf];
    const label = target.labels[row];
    const errors = counts.map(
      (count, k) => ((count + 1 / counts.length) / (size + 1) - Number(k === label)) ** 2,
    );
    total +=
      accuracyWeight * Number(counts[label] === Math.max(...counts)) +
      (1 - accuracyWeight) * (1 - errors.reduce((a, b) => a + b));
  }
  return total / rows;
}

function valuesOf(train, heldOut, depth) {
  const survey = surveyOf(rootNode(train, { depth }));
  const slots = allSlots(survey);
  const values = heldOutValues(survey, planCuts(survey, slots), heldOut);
  return { stop: values.pop(), values, splits: slots.map((slot) => splitOf(survey, slot)) };
}

function eachStump(data, check) {
  const [train, heldOut] = halves(data);
  const { values, splits } = valuesOf(train, heldOut, 1);
  const treeOf = (draft) => assembleTree(draft, train, { learner: "stump", options: {} });
  for (const [i, split] of splits.entries())
    check(values[i], treeOf({ split, children: [{}, {}] }), heldOut, treeOf({}));
}

test("at depth 1, a candidate's value is the held-out score of its stump", () => {
  expect.hasAssertions();
  eachStump(randomClassTable(1, { rows: 400, classes: 3, missingShare: 0.15 }), (value, stump, heldOut) => {
    const isTied = ({ counts }) => counts.filter((count) => count === Math.max(...counts)).length > 1;
    if (!stump.nodes.slice(1).some(isTied)) expect(value).toBeCloseTo(valueOfTree(stump, heldOut), 10);
  });
});

test("for a number, it is the share of the squared error that the stump saves", () => {
  expect.hasAssertions();
  eachStump(randomNumberTable(1, { rows: 400 }), (value, stump, heldOut, leaf) => {
    const [before, after] = [leaf, stump].map((tree) => scoreTree(tree, heldOut) ** 2);
    expect(value).toBeCloseTo((before - after) / (before + leaf.nodes[0].deviation ** 2), 10);
  });
});

test("for a ranking, it is half the Brier score, and the pairs that the stump's AUC gains", () => {
  expect.hasAssertions();
  const data = randomClassTable(1, { rows: 400, classes: 2 });
  const positive = data.target.classes[1];
  eachStump(
    { ...data, target: { ...data.target, goal: { ranks: true, positive } } },
    (value, stump, heldOut) => {
      const share = heldOut.target.labels.filter((label) => label === 1).length / heldOut.rows;
      const auc = areaUnder(rocCurve(risksOf(stump, heldOut, positive), heldOut.target, positive));
      expect(value).toBeCloseTo(valueOfTree(stump, heldOut, 0) / 2 + share * (1 - share) * (2 * auc - 1), 10);
    },
  );
});

test("the plan below gives an XOR's edge its worth", () => {
  const [train, heldOut] = halves(xorTask(seededRandom(1), { rows: 1000, columns: 4, level: 1, noise: 0 }));
  const { values, stop } = valuesOf(train, heldOut, 2);
  expect(Math.max(...values)).toBeGreaterThan(0.95);
  expect(stop).toBeLessThan(0.9);
});
