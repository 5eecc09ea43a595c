import { describe, expect, test } from "vitest";
import type { Draft } from "../tree/assemble.ts";
import {
  awkwardLabels,
  bushy,
  categories,
  classification,
  classTarget,
  cut,
  exampleOf,
  groups,
  numbers,
  oblique,
  regression,
} from "./test-trees.ts";
import { treeToSvg } from "./tree-to-svg.tsx";

const texts = (svg: string) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);
const widthOf = (svg: string) => Number(/width="([\d.]+)"/.exec(svg)?.[1]);

describe("pictures", () => {
  const large = bushy(64);
  test.each([
    ["classification", classification.tree, { evidence: classification.evidence }],
    ["without-data-dark", classification.tree, { theme: "dark" as const }],
    ["regression", regression.tree, { evidence: regression.evidence, note: "6.9 test RMSE" }],
    ["oblique", oblique.tree, { evidence: oblique.evidence }],
    ["awkward-labels", awkwardLabels.tree, { evidence: awkwardLabels.evidence }],
    ["folded", large.tree, { maxSize: 700 }],
  ])("%s", async (name, tree, options) => {
    await expect(treeToSvg(tree, options)).toMatchFileSnapshot(`__snapshots__/${name}.svg`);
  });
});

test("thresholds print short, and dates as dates", () => {
  const drawn = texts(treeToSvg(classification.tree));
  expect(drawn).toContain("≤ 2024-05-13");
  expect(drawn.find((text) => text.startsWith("≤ 14"))).toMatch(/^≤ 14\.\d\d?$/);
});

test("a picture needs nothing from outside itself", () => {
  const svg = treeToSvg(regression.tree, { evidence: regression.evidence });
  expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(svg).not.toMatch(/var\(|href|url\(|<style|<script|<foreignObject|NaN|Infinity/);
});

test("names stay text, and characters that XML forbids are left out", () => {
  const name = '</text><script>alert("x")</script>\u0000\u001b\ud800';
  const { tree, evidence } = exampleOf(
    groups(name, [["<b>"], ["]]>&amp;"]]),
    [categories(name, ["<b>", "]]>&amp;"], [0, 1])],
    classTarget(name, [name, "<img src=x>"], [0, 1]),
  );
  const svg = treeToSvg(tree, { evidence });
  const tags = new Set([...svg.matchAll(/<\/?(\w+)/g)].map(([, tag]) => tag));
  expect([...tags].sort()).toEqual(["g", "path", "rect", "svg", "text", "title"]);
  expect(texts(svg)).toContain("]]&gt;&amp;amp;");
  for (const forbidden of ["\u0000", "\u001b", "\ud800"]) expect(svg).not.toContain(forbidden);
});

test("merging draws leaves that agree as one", () => {
  const { tree } = exampleOf(
    cut("x", 2.5, cut("x", 1.5)),
    [numbers("x", [1, 2, 3])],
    classTarget("y", ["low", "high"], [0, 0, 1]),
  );
  expect(texts(treeToSvg(tree))).toContain("3 training rows · 3 leaves");
  const merged = texts(treeToSvg(tree, { mergeLeaves: true }));
  expect(merged).toEqual(expect.arrayContaining(["3 training rows · 2 leaves", "2 rows"]));
});

test("a large tree is drawn whole unless a size is set", () => {
  const { tree } = bushy(1000);
  expect(texts(treeToSvg(tree)).filter((text) => text === "1 row")).toHaveLength(1000);
  expect(widthOf(treeToSvg(tree, { maxSize: 3000 }))).toBeLessThan(3100);
});

test("a long chain of splits is folded to the size set", () => {
  const rows = Array.from({ length: 1200 }, (_, row) => row);
  const chain = rows.slice(1).reduce<Draft>((below, row) => cut("x", row - 0.5, below), {});
  const { tree } = exampleOf(
    chain,
    [numbers("x", rows)],
    classTarget(
      "y",
      ["a", "b"],
      rows.map((row) => row % 2),
    ),
  );
  expect(texts(treeToSvg(tree, { maxSize: 2000 }))).toContain("1,187 leaves");
});

test.each([
  ["one leaf", {}, [1, 2], [3, 3]],
  ["a constant target", cut("x", 1.5), [1, 2], [3, 3]],
  ["an empty branch", cut("x", 9), [1, 2], [3, 4]],
  ["extreme values", cut("x", 0), [-1.7e308, 1.7e308], [-1.7e308, 1.7e308]],
  ["infinities", cut("x", 0), [-Infinity, Infinity], [1e-300, 2e-300]],
])("%s draws no undefined coordinate", (_name, draft, xs, ys) => {
  const { schema, values } = numbers("y", ys);
  const { tree, evidence } = exampleOf(draft, [numbers("x", xs)], { task: "regression", schema, values });
  expect(treeToSvg(tree, { evidence })).not.toMatch(/NaN|Infinity|undefined|∞/);
});
