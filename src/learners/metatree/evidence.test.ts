import { describe, expect, test } from "vitest";
import { xorTask } from "../../../training/tasks/xor.ts";
import { Pacer } from "../../core/pacer.ts";
import { seededRandom } from "../../core/random.ts";
import { allRows } from "../../table/dataset.ts";
import { featureLookup, routerFor } from "../../tree/route.ts";
import { impurityOf } from "../testing/impurity.ts";
import { classTable, randomClassTable, randomNumberTable, repeated, withWeights } from "../testing/tables.ts";
import { VOTING_EFFORT } from "./effort.ts";
import { encode, gridFor } from "./encode.ts";
import { evidenceInSteps, gatherEvidence } from "./evidence.ts";
import { CHANNELS } from "./format.ts";
import { rootNode } from "./node.ts";
import { splitAt } from "./scan.ts";

const evidenceOf = (data) => gatherEvidence(rootNode(data, { depth: 2, seed: 0 }));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const part = (rows, router) => [0, 1].map((side) => rows.filter((row) => router(row) === side));

/** Every candidate, with the router of the split that it would become. */
function candidatesOf(evidence, lookup) {
  return evidence.columns.flatMap(({ scan, cuts }, column) =>
    cuts.map((cut) => {
      const split = splitAt(scan, cut.index);
      return { column, cut: cut.channels, split, router: routerFor(split, lookup) };
    }),
  );
}

function countsOf(rows, { target }) {
  return target.classes.map((_, label) => rows.filter((row) => target.labels[row] === label).length);
}

describe.each([1, 2, 3, 4])("on random table %i", (seed) => {
  test("one-step gains are those of the split that each candidate becomes, missing values and categories included", () => {
    const data = randomClassTable(seed, { rows: 150, classes: 1 + seed, missingShare: 0.15 });
    const rows = [...allRows(data.rows)];
    const candidates = candidatesOf(evidenceOf(data), featureLookup(data.features));
    expect(new Set(candidates.map(({ split }) => split.kind))).toEqual(
      new Set(["threshold", "category", "missing"]),
    );
    for (const { cut, router } of candidates) {
      const sides = part(rows, router);
      const gain = (measure) => (measure([rows]) - measure(sides)) / data.rows;
      expect(cut.leftShare).toBeCloseTo(sides[0].length / data.rows, 12);
      expect(cut.giniGain).toBeCloseTo(
        gain((groups) => impurityOf(groups, data)),
        10,
      );
      expect(cut.entropyGain).toBeCloseTo(
        Math.LN2 * gain((groups) => impurityOf(groups, { ...data, entropy: true })),
        10,
      );
      expect(cut.accuracyGain).toBeCloseTo(
        gain((groups) => -sum(groups.map((g) => Math.max(...countsOf(g, data))))),
        10,
      );
    }
  });

  test("a number's gains are the fall in squared error, as a share of twice the node's", () => {
    const data = randomNumberTable(seed, { rows: 150, missingShare: 0.15 });
    const rows = [...allRows(data.rows)];
    for (const { cut, router } of candidatesOf(evidenceOf(data), featureLookup(data.features))) {
      const kept = impurityOf(part(rows, router), data) / impurityOf([rows], data);
      expect(cut.giniGain).toBeCloseTo((1 - kept) / 2, 5);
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
    const evidence = gatherEvidence(rootNode(data, { depth: 2, seed: 0, minLeaf, effort: VOTING_EFFORT }));
    const candidates = candidatesOf(evidence, featureLookup(data.features));
    const fits = (groups) => groups.every((group) => group.length >= minLeaf);
    const options = (side) => [[side], ...candidates.map(({ router }) => part(side, router)).filter(fits)];
    for (const { cut, router } of candidates) {
      const sides = part(rows, router);
      const worth = (groups) => 0.75 * correct(groups) - 0.25 * gini(groups);
      const best = sum(sides.map((side) => Math.max(...options(side).map(worth))));
      expect(fits(sides)).toBe(true);
      expect(cut).toMatchObject({
        leftShare: expect.closeTo(weightOf(sides[0]) / weightOf(rows), 4),
        giniGain: expect.closeTo(gini([rows]) - gini(sides), 4),
        accuracyGain: expect.closeTo(correct(sides) - correct([rows]), 4),
      });
      expect(0.75 * cut.planAccuracyGain + 0.25 * cut.planBrierGain).toBeCloseTo(best - worth([rows]), 4);
    }
  });

  test("the rows weigh their effective number in all, and the network is told their real one", () => {
    const kish = sum(rowCosts) ** 2 / sum(rowCosts.map((cost) => cost ** 2));
    const { logCostSpread, logRows } = evidenceOf(data).channels;
    expect(data.rows / Math.exp(logCostSpread)).toBeCloseTo(kish, 2);
    expect(logRows).toBe(Math.log(data.rows));
  });
});

test.each([randomClassTable, randomNumberTable])(
  "one-step evidence is that of repeating a row by its weight",
  (randomTable) => {
    const data = randomTable(1, { rows: 30, classes: 3, missingShare: 0.15 });
    const times = Array.from(allRows(data.rows), (row) => 1 + (row % 4));
    const [weighted, plain] = [withWeights(data, times), repeated(data, times)].map((table) =>
      evidenceOf(table),
    );
    const figuresOf = ({ columns }) =>
      columns
        .find(({ scan }) => scan.feature.schema.name === "smooth")
        .cuts.flatMap(({ channels: cut }) => [
          cut.giniGain,
          cut.entropyGain,
          cut.accuracyGain,
          cut.leftShare,
        ]);
    expect(figuresOf(weighted)).toEqual(figuresOf(plain).map((figure) => expect.closeTo(figure, 4)));
    for (const name of ["gini", "majorityShare", "logKurtosis"])
      expect(weighted.channels[name]).toBeCloseTo(plain.channels[name], 4);
  },
);

test("costs that are equal, or in the same ratio, give the same inputs, and wild ones give finite inputs", () => {
  const data = randomClassTable(1, { rows: 1500, missingShare: 0.1 });
  const inputsWith = (costs) => {
    const batch = [evidenceOf({ ...data, target: { ...data.target, costs } })];
    return Object.values(encode(batch, gridFor(batch))).flatMap((tensor) => [...tensor.data]);
  };
  expect(inputsWith([3, 3])).toEqual(inputsWith(undefined));
  expect(inputsWith([0.7, 2.1])).toEqual(inputsWith([1, 3]));
  expect(inputsWith([1e-300, 1e300]).every(Number.isFinite)).toBe(true);
});

test("the shortlist finds a pair of columns that only matter together", () => {
  const random = seededRandom(5);
  const columns = Array.from({ length: 60 }, () => Array.from({ length: 600 }, random));
  const labels = columns[17].map((x, row) => String(x > 0.5 !== columns[44][row] > 0.5));
  const data = classTable(Object.fromEntries(columns.map((cells, i) => [`x${i}`, cells])), labels);
  const names = evidenceOf(data).columns.map(({ scan }) => scan.feature.schema.name);
  expect(names).toHaveLength(10);
  expect(names).toEqual(expect.arrayContaining(["x17", "x44"]));
});

test.each([1, 2, 3])("the refined cut is the edge of XOR %i, to the row", (seed) => {
  const data = xorTask(seededRandom(seed), { rows: 500, columns: 2, level: 1, noise: 0 });
  const lookup = featureLookup(data.features);
  const edges = candidatesOf(evidenceOf(data), lookup).filter(({ cut }) => cut.refined);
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
  const batch = [evidenceOf(data)];
  for (const { data: values } of Object.values(encode(batch, gridFor(batch)))) {
    expect(values.every(Number.isFinite)).toBe(true);
  }
});

test("a column whose only signal is outside a large node's sample still gets finite evidence", () => {
  const rare = Array.from({ length: 50_000 }, (_, row) => Number(row === 7));
  const [{ channels }] = evidenceOf(classTable({ rare }, rare)).columns[0].cuts;
  expect(channels.giniGain).toBeGreaterThan(0);
  expect(CHANNELS.cuts.filter((name) => !Number.isFinite(channels[name]))).toEqual([]);
});

test("a pure node, or one of identical rows, has nothing to score", () => {
  expect(evidenceOf(classTable({ x: [1, 2, 3] }, ["a", "a", "a"]))).toBeUndefined();
  expect(evidenceOf(classTable({ x: [1, 1, 1] }, ["a", "b", "a"]))).toBeUndefined();
});

test("a cancel is heard between two columns of one node", async () => {
  const node = rootNode(randomClassTable(1, { rows: 100 }), { depth: 2, seed: 0 });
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
  await expect(new Pacer(stop.signal).finish(evidenceInSteps(node))).rejects.toThrow(/abort/);
  expect([...read]).toEqual(["smooth", "tied"]);
});
