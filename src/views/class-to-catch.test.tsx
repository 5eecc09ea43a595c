import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import type { Tree } from "../tree/tree.ts";
import { ConfusionMatrix } from "./charts/ConfusionMatrix.tsx";
import { NodeDetails } from "./details/NodeDetails.tsx";
import { fitToWidth } from "./diagram/fit.ts";
import { outlineOf } from "./diagram/outline.ts";
import { legendEntries, legendNotes } from "./legend.ts";
import { colorOfClass, rateShade } from "./node-color.ts";
import { classTarget, cut, exampleOf, numbers, rareClass, threeClasses } from "./test-trees.ts";
import { treeToSvg } from "./tree-to-svg.tsx";

const texts = (svg: string) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);
const blight = rareClass({ costs: [20, 1], positive: "blighted" });
const unfolding = new Map([[0, 2]]);

test.each([
  ["positive", blight, {}],
  ["positive-folded-dark", { tree: blight.tree }, { theme: "dark" as const, unfolding }],
  ["positive-of-three", threeClasses({ positive: "birch" }), {}],
  ["costs-of-three", threeClasses({ costs: [1, 1, 4] }), {}],
])("the picture %s", async (name, { tree, evidence }, options) => {
  await expect(treeToSvg(tree, { evidence, ...options })).toMatchFileSnapshot(`__snapshots__/${name}.svg`);
});

test("merged leaves and collapsed branches give the rate of all their rows", () => {
  const { rows, counts = [] } = blight.tree.nodes[1];
  const rate = `${((100 * counts[0]) / rows).toFixed(1)}% blighted`;
  expect(treeToSvg(blight.tree, { mergeLeaves: true })).toContain(
    `do not flag, ${rows} rows, ${rate}</title>`,
  );
  expect(treeToSvg(blight.tree, { unfolding })).toContain(
    `${rate}, 2 leaves folded, 0 leaves flagged</title>`,
  );
});

test("a card's boxes are no larger for having a class to catch", () => {
  const sizes = ({ tree, evidence }: typeof blight) =>
    fitToWidth(outlineOf(tree), 429, evidence).boxes.map(({ width, height }) => [width, height]);
  expect(sizes(rareClass({ positive: "bad" }, "bad"))).toEqual(sizes(rareClass({}, "bad")));
});

test("a long name stays text, and never pushes the rate out", () => {
  const name = `<script>${"very ".repeat(80)}`;
  const { tree, evidence } = rareClass({ positive: name }, name);
  expect(treeToSvg(tree, { evidence })).not.toContain("<script");
  const leaves = fitToWidth(outlineOf(tree), 300, evidence).boxes.filter(({ kind }) => kind === "leaf");
  for (const { title } of leaves) expect(title[0]).toMatch(/^[\d.]+%/);
});

test.each([0.005, 0.02, 0.05, 0.5])("2 and 15 in a hundred differ in shade where %d is usual", (overall) => {
  const nodeAt = (rate: number) => ({ rows: 1, counts: [rate, 1 - rate], prediction: "a" });
  const tree = { classes: ["a", "b"], nodes: [nodeAt(overall)] } as Tree;
  const [low, high] = [0.02, 0.15].map((rate) => rateShade(tree, nodeAt(rate), "a"));
  expect(high - low).toBeGreaterThan(overall < 0.5 ? 0.14 : 0.03);
});

test.each([
  ["no positive row", [0, 0, 0], 1.5],
  ["only positive rows", [1, 1, 1], 1.5],
  ["an empty branch", [0, 1, 0], 9],
])("%s draws nothing undefined", (_name, labels, threshold) => {
  const target = classTarget("y", ["a", "b"], labels, { costs: [1, 5], positive: "b" });
  const { tree, evidence } = exampleOf(cut("x", threshold), [numbers("x", [1, 2, 3])], target);
  expect(treeToSvg(tree, { evidence })).not.toMatch(/NaN|Infinity|undefined|∞/);
});

test("two weighted classes are read by the heavier, in the colours of their neighbours", () => {
  const plain = rareClass({}).tree;
  const weighted = { ...rareClass({ costs: [20, 1] }).tree, costs: undefined, classWeights: [10, 0.5] };
  expect(texts(treeToSvg(weighted))).toEqual(texts(treeToSvg(blight.tree)));
  expect(legendEntries(weighted, 6)).toEqual(legendEntries(plain, 6));
  expect(legendNotes(plain, true)).toEqual([]);
});

test("the legend and the confusion matrix keep a positive class that is the rarest of many", () => {
  const classes = Array.from({ length: 40 }, (_, label) => `class ${label}`);
  const labels = [...classes.keys(), ...classes.keys()].slice(0, -1);
  const positive = "class 39";
  const { tree } = exampleOf({}, [numbers("x", labels)], classTarget("y", classes, labels, { positive }));
  const color = colorOfClass(tree, positive);
  expect(legendEntries(tree, 6)).toContainEqual({ key: 39, label: positive, color });
  const confusion = classes.map((_, actual) => classes.map(() => 40 - actual));
  expect(renderToStaticMarkup(<ConfusionMatrix label="" {...{ classes, positive, confusion }} />)).toContain(
    color,
  );
});

test("a leaf's details set its rate against the overall one, and say why it is flagged", () => {
  const { tree } = blight;
  const details = renderToStaticMarkup(<NodeDetails tree={tree} node={6} content={tree.nodes[6]} />);
  expect(details.replace(/<.*?>/g, " ")).toMatch(
    /Flagged: predicts +blighted +\d+% blighted *, [\d.]+ times the overall [\d.]+%.*over 4\.8%/,
  );
});
