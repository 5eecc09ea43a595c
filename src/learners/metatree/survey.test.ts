import { describe, expect, test } from "vitest";
import { xorTask } from "../../../training/tasks/xor.ts";
import { Pacer } from "../../core/pacer.ts";
import { seededRandom } from "../../core/random.ts";
import { allRows } from "../../table/dataset.ts";
import { featureLookup, routerFor } from "../../tree/route.ts";
import { impurityOf } from "../testing/impurity.ts";
import { classTable, randomClassTable, randomNumberTable, repeated, withWeights } from "../testing/tables.ts";
import { encode } from "./network.ts";
import { rootNode } from "./node.ts";
import { surveyInSteps } from "./survey.ts";
import { plannedCuts, surveyOf } from "./testing/search.ts";

const rootOf = (data, limits) => surveyOf(rootNode(data, { depth: 2, ...limits }));
const inputsOf = (data) =>
  ["cuts", "node"].flatMap((name) => [...encode("propose", [rootOf(data).evidence])[name].data]);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const part = (rows, router) => [0, 1].map((side) => rows.filter((row) => router(row) === side));

/** Every candidate, with the router of the split that it would become. */
function candidatesOf(data, limits) {
  const lookup = featureLookup(data.features);
  return plannedCuts(rootOf(data, limits)).map(({ split, cut }) => ({
    cut,
    split,
    router: routerFor(split, lookup),
  }));
}

function countsOf(rows, { target }) {
  return target.classes.map((_, label) => rows.filter((row) => target.labels[row] === label).length);
}

describe.each([1, 2, 3, 4])("on random table %i", (seed) => {
  test("one-step gains are those of the split that each candidate becomes, missing values and categories included", () => {
    const data = randomClassTable(seed, { rows: 150, classes: 1 + seed, missingShare: 0.15 });
    const rows = [...allRows(data.rows)];
    const candidates = candidatesOf(data);
    expect(new Set(candidates.map(({ split }) => split.kind))).toEqual(
      new Set(["threshold", "category", "missing"]),
    );
    for (const { cut, router } of candidates) {
      const sides = part(rows, router);
      const gain = (measure) => (measure([rows]) - measure(sides)) / data.rows;
      expect(cut.leftShare).toBeCloseTo(sides[0].length / data.rows, 6);
      expect(cut.realGiniGain).toBeCloseTo(
        gain((groups) => impurityOf(groups, data)),
        6,
      );
    }
  });

  test("a number's gains are the fall in squared error, as a share of twice the node's", () => {
    const data = randomNumberTable(seed, { rows: 150, missingShare: 0.15 });
    const rows = [...allRows(data.rows)];
    for (const { cut, router } of candidatesOf(data)) {
      const kept = impurityOf(part(rows, router), data) / impurityOf([rows], data);
      expect(cut.realGiniGain).toBeCloseTo((1 - kept) / 2, 5);
    }
  });
});

describe.each([1, 2, 3])("with costs, on random table %i", (seed) => {
  const costs = [1, 6, 2.5].slice(0, 2 + (seed % 2));
  const data = randomClassTable(seed, { rows: 90, classes: costs.length, missingShare: 0 });
  for (const feature of data.features)
    feature.values = feature.values.map((x) => (x < 1 ? Math.floor(6 * x) : x));
  data.target.costs = costs;
  const rows = [...allRows(data.rows)];
  const rowCosts = rows.map((row) => costs[data.target.labels[row]]);
  const weightOf = (group) => sum(group.map((row) => rowCosts[row]));
  const gini = (groups) => impurityOf(groups, data) / weightOf(rows);
  const correct = (groups) =>
    sum(groups.map((group) => Math.max(...countsOf(group, data).map((count, k) => count * costs[k])))) /
    weightOf(rows);

  test.each([1, 12])("gains match trying every split that leaves %i rows", (minLeaf) => {
    const candidates = candidatesOf(data, { minLeaf });
    const fits = (groups) => groups.every((group) => group.length >= minLeaf);
    const options = (side) => [[side], ...candidates.map(({ router }) => part(side, router)).filter(fits)];
    for (const { cut, router } of candidates) {
      const sides = part(rows, router);
      const worth = (groups) => 0.75 * correct(groups) - 0.25 * gini(groups);
      const best = sum(sides.map((side) => Math.max(...options(side).map(worth))));
      expect(fits(sides)).toBe(true);
      expect(cut).toMatchObject({
        realGiniGain: expect.closeTo(gini([rows]) - gini(sides), 4),
        realAccuracyGain: expect.closeTo(correct(sides) - correct([rows]), 4),
        nextGiniGain: expect.closeTo(
          gini([rows]) - sum(sides.map((side) => Math.min(...options(side).map(gini)))),
          4,
        ),
      });
      expect(0.75 * cut.planAccuracyGain + 0.25 * cut.planBrierGain).toBeCloseTo(best - worth([rows]), 4);
    }
  });

  test("the rows weigh their effective number in all, and the network is told their real one", () => {
    const kish = sum(rowCosts) ** 2 / sum(rowCosts.map((cost) => cost ** 2));
    const { logWeightSpread, logRows } = rootOf(data).evidence.node;
    expect(data.rows / Math.exp(logWeightSpread)).toBeCloseTo(kish, 2);
    expect(logRows).toBe(Math.log(data.rows));
  });
});

test.each([randomClassTable, randomNumberTable])(
  "one-step evidence is that of repeating a row by its weight",
  (randomTable) => {
    const data = randomTable(1, { rows: 30, classes: 3, missingShare: 0.15 });
    const times = Array.from(allRows(data.rows), (row) => 1 + (row % 4));
    const tables = [withWeights(data, times), repeated(data, times)];
    const [weighted, plain] = tables.map((table) => {
      const { gini, majorityShare, logKurtosis } = rootOf(table).evidence.node;
      const cuts = candidatesOf(table).filter(({ split }) => split.column === "tied");
      return [
        gini,
        majorityShare,
        logKurtosis,
        ...cuts.flatMap(({ cut }) => [cut.realGiniGain, cut.realAccuracyGain]),
      ];
    });
    expect(weighted).toEqual(plain.map((figure) => expect.closeTo(figure, 4)));
  },
);

test("costs that are equal, or in the same ratio, give the same inputs, and wild ones give finite inputs", () => {
  const data = randomClassTable(1, { rows: 1500, missingShare: 0.1 });
  const inputsWith = (costs) => inputsOf({ ...data, target: { ...data.target, costs } });
  expect(inputsWith([3, 3])).toEqual(inputsWith(undefined));
  expect(inputsWith([0.7, 2.1])).toEqual(inputsWith([1, 3]));
  expect(inputsWith([1e-300, 1e300]).every(Number.isFinite)).toBe(true);
});

test("the shortlist finds a pair of columns that only matter together", () => {
  const random = seededRandom(5);
  const columns = Array.from({ length: 60 }, () => Array.from({ length: 600 }, random));
  const labels = columns[17].map((x, row) => String(x > 0.5 !== columns[44][row] > 0.5));
  const data = classTable(Object.fromEntries(columns.map((cells, i) => [`x${i}`, cells])), labels);
  const names = rootOf(data).axes.map(({ feature }) => feature.schema.name);
  expect(names).toHaveLength(10);
  expect(names).toEqual(expect.arrayContaining(["x17", "x44"]));
});

test.each([1, 2, 3])("the refined cut is the edge of XOR %i, to the row", (seed) => {
  const data = xorTask(seededRandom(seed), { rows: 500, columns: 2, level: 1, noise: 0 });
  const edges = candidatesOf(data).filter(({ cut }) => cut.refined);
  const errors = part([...allRows(data.rows)], edges[0].router)
    .flatMap((side) => part(side, edges[1].router))
    .map((cell) => Math.min(...countsOf(cell, data)));
  expect(errors).toEqual([0, 0, 0, 0]);
});

test("the inputs stay finite beside infinities, huge values and a column that is almost all missing", () => {
  const data = classTable(
    {
      wild: [-Infinity, -Number.MAX_VALUE, 0, Number.MIN_VALUE, Number.MAX_VALUE, Infinity],
      sparse: [null, null, 1, null, null, null],
    },
    ["a", "b", "a", "b", "c", "c"],
  );
  expect(inputsOf(data).every(Number.isFinite)).toBe(true);
});

test("a column whose only signal is outside a large node's sample still gets finite evidence", () => {
  const rare = Array.from({ length: 50_000 }, (_, row) => Number(row === 7));
  const [{ cut }] = candidatesOf(classTable({ rare }, rare));
  expect(cut.realGiniGain).toBeGreaterThan(0);
  expect(Object.values(cut).every(Number.isFinite)).toBe(true);
});

test("a pure node, or one of identical rows, has nothing to score", () => {
  expect(rootOf(classTable({ x: [1, 2, 3] }, ["a", "a", "a"]))).toBeUndefined();
  expect(rootOf(classTable({ x: [1, 1, 1] }, ["a", "b", "a"]))).toBeUndefined();
});

test("a cancel is heard between two columns of one node", async () => {
  const node = rootNode(randomClassTable(1, { rows: 100 }), { depth: 2 });
  const stop = new AbortController();
  const read = new Set();
  const watched = ({ schema, values }) => ({
    schema,
    get values() {
      if (read.add(schema.name).size === 2) stop.abort();
      return values;
    },
  });
  node.data = { ...node.data, features: node.data.features.map(watched) };
  await expect(new Pacer(stop.signal).finish(surveyInSteps(node))).rejects.toThrow(/abort/);
  expect([...read]).toEqual(["smooth", "tied"]);
});
