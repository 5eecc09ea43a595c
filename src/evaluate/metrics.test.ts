import { describe, expect, test } from "vitest";
import type { Dataset } from "../table/dataset.ts";
import type { Tree } from "../tree/tree.ts";
import recorded from "./fixtures/metrics.json";
import { confusionMatrix, mae, mean, rmse, rSquared, specificityAtRecall } from "./metrics.ts";
import { rocCurves } from "./roc.ts";
import { scoreTree } from "./score.ts";
import { scorecard } from "./scorecard.ts";

const argmax = (values) => values.indexOf(Math.max(...values));

const near = (table, digits) => table.map((line) => line.map((value) => expect.closeTo(value, digits)));

/** A tree with one leaf for each row of `probabilities`, and rows that reach the leaves given. */
function rebuild({ actual, leaf, probabilities, weights }): { tree: Tree; data: Dataset } {
  const classes = probabilities[0].map((_, label) => `class ${label}`);
  const levels = probabilities.map((_, index) => `leaf ${index}`);
  const schema = { name: "leaf", type: "category", levels };
  const target = { name: "kind", type: "category" };
  const split = {
    kind: "category",
    column: "leaf",
    groups: levels.map((level) => [level]),
    missing: 0,
    unseen: 0,
  };
  const leaves = probabilities.map((counts) => ({ rows: 1, counts, prediction: classes[argmax(counts)] }));
  const root = { ...leaves[0], split, children: leaves.map((_, index) => index + 1) };
  return {
    tree: { task: "classification", classes, nodes: [root, ...leaves] },
    data: {
      rows: actual.length,
      features: [{ schema, values: Float64Array.from(leaf) }],
      target: {
        task: "classification",
        schema: target,
        classes,
        labels: Int32Array.from(actual),
        weights: weights ? Float64Array.from(weights) : undefined,
      },
    },
  };
}

describe("as scikit-learn gives them", () => {
  test.each(recorded.classification)("classification metrics with $name", (expected) => {
    const { tree, data } = rebuild(expected);
    expect(scorecard(tree, data)).toMatchObject({
      score: expect.closeTo(expected.accuracy, 12),
      balancedAccuracy: expect.closeTo(expected.balancedAccuracy, 12),
      f1: expect.closeTo(expected.f1, 12),
      auc: expect.closeTo(expected.auc, 12),
      rSquared: Number.NaN,
    });
    const predicted = expected.leaf.map((leaf) => argmax(expected.probabilities[leaf]));
    expect(confusionMatrix(expected.actual, predicted, tree.classes.length, data.target.weights)).toEqual(
      near(expected.confusion, 8),
    );
  });

  test.each(recorded.classification)(
    "one class's figures, its cost and its ROC curve with $name",
    (expected) => {
      const { tree, data } = rebuild(expected);
      const target = { ...data.target, goal: { positive: "class 0", costs: new Map([["class 0", 5]]) } };
      const card = scorecard(tree, { ...data, target });
      expect(card.score).toBeCloseTo(expected.cost, 12);
      // Where a figure has no rows to go on, scikit-learn gives 0.
      for (const name of ["recall", "precision", "specificity"])
        expect(card[name] || 0).toBeCloseTo(expected[name], 12);
      const curve = rocCurves(tree, data, target)[0];
      expect([curve.map(({ falseAlarmRate }) => falseAlarmRate), curve.map(({ recall }) => recall)]).toEqual(
        near(expected.roc, 12),
      );
    },
  );

  test.each(recorded.regression)(
    "regression metrics with $name",
    ({ actual, predicted, weights, ...expected }) => {
      expect(rmse(actual, predicted, weights ?? undefined)).toBeCloseTo(expected.rmse, 10);
      expect(mae(actual, predicted, weights ?? undefined)).toBeCloseTo(expected.mae, 10);
      expect(rSquared(actual, predicted, weights ?? undefined)).toBeCloseTo(expected.rSquared, 10);
    },
  );
});

test.each([1e300, 1e-300])("errors of size %d neither overflow nor vanish", (unit) => {
  const actual = [unit, 3 * unit];
  expect(rmse(actual, [0, 0]) / unit).toBeCloseTo(Math.sqrt(5), 12);
  expect(rSquared(actual, [unit, 2 * unit])).toBeCloseTo(0.5, 12);
});

test("the mean of equal values is that value", () => {
  expect(mean(new Array(7).fill(0.1))).toBe(0.1);
  expect(mean([Number.MAX_VALUE, Number.MAX_VALUE])).toBe(Number.MAX_VALUE);
});

test("AUC is undefined, not zero, on rows of one class", () => {
  const { tree, data } = rebuild({
    actual: [0, 0],
    leaf: [0, 1],
    probabilities: [
      [1, 0],
      [0, 1],
    ],
  });
  expect(scorecard(tree, data)).toMatchObject({ score: 0.5, auc: Number.NaN });
});

test("test rows from another file are matched by class name, and a new class is always wrong", () => {
  const { tree, data } = rebuild({
    actual: [2, 1, 0],
    leaf: [0, 1, 1],
    probabilities: [
      [1, 0],
      [0, 1],
    ],
  });
  const other = { ...data, target: { ...data.target, classes: ["new", "class 1", "class 0"] } };
  expect(scoreTree(tree, other)).toBeCloseTo(2 / 3);
  expect(scorecard(tree, other).balancedAccuracy).toBeCloseTo(2 / 3);
});

test.each([
  ["exactly at it", 0.9, 0.6, 0.6],
  ["past it, which earns nothing more", 1, 0.5, 0.5],
  ["short of it, with twice the misses allowed", 0.8, 0.8, 0.4],
  ["of flagging everything", 1, 0, 0],
  ["of flagging nothing", 0, 1, 0.1],
])("the specificity at a recall of 0.9, from a recall %s", (_, recall, specificity, expected) => {
  expect(specificityAtRecall({ recall, specificity }, 0.9)).toBeCloseTo(expected, 12);
});
