import { describe, expect, test } from "vitest";
import { allRows } from "../../table/dataset.ts";
import { featureLookup, routerFor } from "../../tree/route.ts";
import { randomClassTable, randomNumberTable, withCosts, withWeights } from "../testing/tables.ts";
import { rootNode } from "./node.ts";
import { outcomesOf } from "./outcomes.ts";
import { plannedCuts, surveyOf } from "./testing/search.ts";
import { withFitWeights } from "./weights.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const WORTH = 0.7;

/** With few distinct values, every cut is both a candidate and a bin edge. */
function coarse(data) {
  for (const feature of data.features)
    feature.values = feature.values.map((x) => (x < 1 ? Math.floor(4 * x) : x));
  return data;
}

const weighted = (data) =>
  withWeights(
    data,
    Array.from(allRows(data.rows), (row) => 1 + ((row * 7) % 5) * 0.83),
  );
const shape = (rows) => ({ rows, classes: 3, levels: 3, missingShare: 0 });

describe.each([
  ["classes", (seed, rows) => coarse(randomClassTable(seed, shape(rows)))],
  ["costs", (seed, rows) => withCosts(coarse(randomClassTable(seed, shape(rows))), [1, 4, 2])],
  ["numbers", (seed, rows) => coarse(randomNumberTable(seed, shape(rows)))],
  ["weighted classes", (seed, rows) => weighted(coarse(randomClassTable(seed, shape(rows))))],
  ["weighted numbers", (seed, rows) => weighted(coarse(randomNumberTable(seed, shape(rows))))],
])("with %s", (_, tableOf) => {
  // A second table plays the synthetic rows, and its own labels the teacher's.
  const [data, other] = [tableOf(1, 50), tableOf(2, 70)];
  const [own, theirs] = [data, other].map((table) => withFitWeights(table).target);
  const [outcomes, taught] = [own, theirs].map(outcomesOf);
  const syntheticWeights = theirs.weights ?? new Float64Array();
  const isNumber = data.target.task === "regression";
  const accuracyWeight = isNumber ? 0 : 0.75;
  const predictions = isNumber
    ? other.target.values.map((y) => (y - taught.centre) / taught.scale)
    : Float32Array.from([...taught.labels].flatMap((label) => [0, 1, 2].map((k) => Number(k === label))));
  const teacher = {
    rows: allRows(other.rows),
    weights: syntheticWeights,
    skill: 0,
    lookup: featureLookup(other.features),
    predictions,
    outcomes: taught,
    worth: WORTH,
  };

  const rows = [data, other].flatMap(({ target, rows }, set) =>
    [...allRows(rows)].map((row) => {
      const weight = outcomes.weightScale * ([own, theirs][set].weights?.[row] ?? 1);
      const y = isNumber
        ? [(target.values[row] - outcomes.centre) / outcomes.scale]
        : [0, 1, 2].map((k) => Number(k === target.labels[row]));
      return { set, row, y, weight: weight * (set === 0 ? 1 : WORTH) };
    }),
  );
  const real = (group) => group.filter(({ set }) => set === 0);
  const weightOf = (group) => sum(group.map(({ weight }) => weight));
  const meanOf = (group) =>
    rows[0].y.map((_, k) => sum(group.map(({ y, weight }) => weight * y[k])) / weightOf(group));
  const errorOf = (group, predicted) =>
    sum(group.map(({ y, weight }) => weight * sum(y.map((value, k) => (value - predicted[k]) ** 2))));

  /** A leaf predicts from its real rows, and is scored on all. */
  function worthOf(group) {
    const predicted = meanOf(real(group));
    const favourites = [...predicted.keys()].filter((k) => predicted[k] > Math.max(...predicted) - 1e-12);
    const correct = Math.min(...favourites.map((k) => meanOf(group)[k] * weightOf(group)));
    return accuracyWeight * correct - (1 - accuracyWeight) * errorOf(group, predicted);
  }

  function cutsUnder(limits) {
    const node = { ...rootNode(data, limits), teacher };
    const cuts = plannedCuts(surveyOf(node)).map(({ split, cut: channels }) => {
      const routers = [data, other].map(({ features }) => routerFor(split, featureLookup(features)));
      const part = (group) =>
        [0, 1].map((side) => group.filter(({ set, row }) => routers[set](row) === side));
      const gain = accuracyWeight * channels.planAccuracyGain + (1 - accuracyWeight) * channels.planBrierGain;
      return { part, channels, worth: worthOf(rows) + gain * weightOf(rows) };
    });
    const splitsOf = (group) =>
      cuts
        .map(({ part }) => part(group))
        .filter((sides) => sides.every((side) => real(side).length >= node.minLeaf));
    const best = (group) =>
      Math.max(worthOf(group), ...splitsOf(group).map((sides) => sum(sides.map(worthOf))));
    return { cuts, splitsOf, best };
  }

  test.each([1, 7])("a plan of two levels is the best there is, with leaves of %i rows", (minLeaf) => {
    const { cuts, best } = cutsUnder({ depth: 2, minLeaf });
    expect(cuts.length).toBeGreaterThan(8);
    for (const { part, worth } of cuts) expect(worth).toBeCloseTo(sum(part(rows).map(best)), 3);
  });

  test("a plan of three levels splits each side by purity, and then as well as can be", () => {
    const { cuts, splitsOf, best } = cutsUnder({ depth: 3 });
    const impurity = (sides) => sum(sides.map((side) => errorOf(side, meanOf(side))));
    const grown = (group) => {
      const [purest] = splitsOf(group).sort((a, b) => impurity(a) - impurity(b));
      return Math.max(worthOf(group), sum(purest.map(best)));
    };
    for (const { part, worth } of cuts) expect(worth).toBeCloseTo(sum(part(rows).map(grown)), 3);
  });

  test("with three leaves, a plan splits only the side that gains more", () => {
    const { cuts, best } = cutsUnder({ depth: 2, maxLeaves: 3 });
    const gaining = cuts.filter(({ channels }) => channels.planFullness === 3 / 4);
    expect(gaining.length).toBeGreaterThan(4);
    expect(cuts.every(({ channels }) => channels.planFullness <= 3 / 4)).toBe(true);
    for (const { part, worth } of gaining) {
      const [left, right] = part(rows);
      expect(worth).toBeCloseTo(Math.max(best(left) + worthOf(right), worthOf(left) + best(right)), 3);
    }
  });
});
