import { expect, test } from "vitest";
import { assembleTree } from "../tree/assemble.ts";
import { agreementTolerance, rowsThatDiffer } from "./agreement.ts";
import { columnsByUse, featureUse } from "./feature-use.ts";
import { planeOf } from "./plane.ts";
import { regionsOf } from "./regions.ts";

const feature = (name, values, levels) => ({
  schema: { name, type: levels ? "category" : "number", levels },
  values: Float64Array.from(values),
});
const cut = (column, threshold, ...children) => ({
  split: { kind: "threshold", column, threshold, missing: 0 },
  children,
});

const data = {
  rows: 8,
  features: [
    feature("x", [0, 1, 2, 3, 6, 7, 8, 10]),
    feature("y", [0, 9, Number.NaN, Infinity, 1, 2, 8, 9]),

    feature("soil", [1, 1, 1, 1, 2, 2, 2, 2], ["unused", "clay", "loam"]),
  ],
  target: {
    task: "classification",
    schema: { name: "kind" },
    classes: ["a", "b", "c"],
    labels: Int32Array.of(0, 0, 0, 0, 1, 1, 2, 2),
  },
};
const grown = (root) => assembleTree(root, data, { learner: "test", options: {} });

test("a tree on the plane's two columns is mapped exactly, with borders on its cuts", () => {
  const plane = planeOf(data, "x", "y");
  const regions = regionsOf(grown(cut("x", 4.5, {}, cut("y", 5, {}, {}))), data, plane);
  expect(regions).toEqual({
    xEdges: [plane.x.low, 4.5, plane.x.high],
    yEdges: [plane.y.low, 5, plane.y.high],
    predicted: Float64Array.of(0, 1, 0, 2),
    share: Float64Array.of(1, 1, 1, 1),
    otherColumns: [],
  });
  expect(plane.points.map(({ x }) => x)).toEqual([0, 1, 6, 7, 8, 10]);
});

test("a column off the plane takes its values from the rows in each cell", () => {
  // `hidden` is 1 in a quarter of the rows on the left, and in all on the right.
  const rows = [...new Array(32).keys()];
  const paired = {
    rows: 32,
    features: [
      feature("x", rows),
      feature("y", rows),
      feature(
        "hidden",
        rows.map((row) => Number(row >= 12)),
      ),
    ],
    target: { ...data.target, labels: Int32Array.from(rows, (row) => (row < 12 ? 0 : row < 16 ? 1 : 2)) },
  };
  const root = cut("hidden", 0.5, {}, cut("x", 15.5, {}, {}));
  const tree = assembleTree(root, paired, { learner: "test", options: {} });
  expect(regionsOf(tree, paired, planeOf(paired, "x", "y"))).toMatchObject({
    predicted: Float64Array.of(0, 2),
    share: Float64Array.of(0.75, 1),
    otherColumns: ["hidden"],
  });
});

test("a category gets a band for each level that occurs", () => {
  const split = { kind: "category", column: "soil", groups: [["loam"], ["clay"]], missing: 0, unseen: 0 };
  const plane = planeOf(data, "soil", "x");
  expect(plane.x.levels).toEqual(["clay", "loam"]);
  expect(plane.points.map(({ x }) => Math.floor(x))).toEqual([0, 0, 0, 0, 1, 1, 1, 1]);
  expect([...regionsOf(grown({ split, children: [{}, {}] }), data, plane).predicted]).toEqual([0, 1]);
});

test("an oblique split draws a slope", () => {
  const terms = ["x", "y"].map((column) => ({ column, weight: 1, fill: 0 }));
  const tree = grown({ split: { kind: "oblique", terms, threshold: 10 }, children: [{}, {}] });
  const { xEdges, predicted } = regionsOf(tree, data, planeOf(data, "x", "y"));
  const columns = xEdges.length - 1;
  const borderIn = (row) => predicted.subarray(row * columns, (row + 1) * columns).indexOf(2);
  expect(borderIn(10)).toBeGreaterThan(borderIn(30));
  expect(borderIn(30)).toBeGreaterThan(borderIn(45));
});

test("a column's use counts each row once, however often its path asks", () => {
  const use = featureUse(grown(cut("x", 4.5, cut("x", 1.5, {}, cut("y", 5, {}, {})), cut("y", 5, {}, {}))));
  expect([...use]).toEqual([
    ["x", 1],
    ["y", 0.75],
  ]);
  expect(
    columnsByUse([
      use,
      new Map([
        ["y", 0.5],
        ["z", 0.1],
      ]),
    ]),
  ).toEqual(["y", "x", "z"]);
});

test("numbers agree within a quarter of the target's deviation", () => {
  const tolerance = agreementTolerance({ task: "regression", values: Float64Array.of(-4, 4) });
  const predictions = [Float64Array.of(0, 0, 0), Float64Array.of(1, 1.1, -2), Float64Array.of(0, 0.5, 0)];
  expect(tolerance).toBe(1);
  const differing = predictions.map((a) => predictions.map((b) => rowsThatDiffer(a, b, tolerance).length));
  expect(differing).toEqual([
    [0, 2, 0],
    [2, 0, 1],
    [0, 1, 0],
  ]);
});
