import { expect, test } from "vitest";
import { planeOf } from "../evaluate/plane.ts";
import { regionsOf } from "../evaluate/regions.ts";
import { compare, exportTree, fit, readTable } from "../index.ts";
import { scoreSavedTree } from "../study/inspect/saved-tree.ts";
import { nodeEvidence } from "../study/inspect/summaries/node-evidence.ts";
import { preparer } from "../study/problem/problem.ts";
import { toDataset } from "../table/training.ts";
import { legendEntries } from "./legend.ts";
import { classColors, inColorsOf } from "./palette.ts";
import { treeToSvg } from "./tree-to-svg.tsx";
import { figuresOf } from "./trial-figures.ts";

const tableOf = (header: string, rows: number, line: (row: number) => unknown[]) =>
  readTable([header, ...Array.from({ length: rows }, (_, row) => line(row).join())].join("\n"));
const cart = (table, options = {}) => fit(table, { learner: "cart", ...options });
const answers = (tree) =>
  [...exportTree(tree, "rules").matchAll(/is about (.*) \(/g)].map(([, answer]) => answer);

test("a date as the target is worded in dates and days, and its score stays a number of milliseconds", async () => {
  const table = await tableOf("x,due", 80, (row) => [
    row,
    new Date(Date.UTC(2024, 0, 1 + row)).toISOString(),
  ]);
  const options = { target: "due", task: "regression", maxDepth: 1, include: ["x"] };
  const tree = await cart(table, options);
  expect(answers(tree)).toEqual(["2024-01-21", "2024-03-01"]);
  expect(treeToSvg(tree)).toContain("±12 days");
  expect(treeToSvg(tree).replace(/<[^>]*>/g, "")).not.toMatch(/\d{6}|\d,\d{3},/);
  const { metric, standings, verdict } = await compare(table, { ...options, learners: ["cart"] });
  expect([metric, standings[0].mean > 1e8]).toEqual(["rmse", true]);
  expect(verdict.evidence).toMatch(/\d days/);
});

test("leaves that differ read differently, and large ones have separators", async () => {
  const close = await tableOf("x,y", 40, (row) => [row % 2, row % 2 ? 47.604 : 47.601]);
  expect(answers(await cart(close, { task: "regression" }))).toEqual(["47.601", "47.604"]);
  const large = await tableOf("x,y", 40, (row) => [row % 2, row % 2 ? 1234567 : 76543]);
  expect(answers(await cart(large, { task: "regression" }))).toEqual(["76,543", "1,234,567"]);
});

test("the key to a skewed, positive target shows no negative value", async () => {
  const tree = await cart(await tableOf("x,y", 100, (row) => [row % 50, row % 50 > 47 ? 9000.5 : 10.5]), {
    task: "regression",
  });
  expect(legendEntries(tree, 6)[0].label).toBe("low (10.5)");
});

test("only a column that had missing values is marked for them", async () => {
  const table = await tableOf("a,b,y", 60, (row) => [
    row % 2,
    row % 7 ? row % 3 : "",
    "pqrs"[(row % 2) + 2 * Number(row % 3 > 0)],
  ]);
  const rules = exportTree(await cart(table), "rules");
  expect(rules).toMatch(/b [≤>] 0.5 \(or missing\)/);
  expect(rules).toMatch(/a [≤>] 0.5\n/);
  expect(rules).not.toMatch(/a [≤>] 0.5 \(/);
});

const outlying = await tableOf("x,z,kind,y", 200, (row) => {
  const x = row === 7 ? 1e6 : (row * 37) % 100;
  return [x, row % 2, `k${row % 11}`, (x > 50 ? 10.5 : 0) + (x > 50 ? 20 * (row % 2) : 0)];
});

test("an axis that leaves out an outlier looks broken, and says that it goes on", async () => {
  const tree = await cart(outlying, { task: "regression", maxDepth: 1 });
  const svg = treeToSvg(tree, {
    evidence: nodeEvidence(tree, toDataset(outlying, { task: "regression" }).data),
  });
  expect(svg.match(/data-break/g)).toHaveLength(1);
  expect(svg).toMatch(/>9\d\+</);
});

test("a regression map is paler only where another column has a say, and tells what it leaves out", async () => {
  const { data } = toDataset(outlying, { task: "regression" });
  const plane = planeOf(data, "x", "kind");
  expect(plane.x).toMatchObject({ clipped: [false, true], high: expect.closeTo(100, -1) });
  expect(plane.y.levelsLeftOut).toBe(3);
  const { share } = regionsOf(await cart(outlying, { task: "regression" }), data, plane);
  expect(share[0]).toBe(1);
  expect(share[1]).toBeLessThan(0.5);
});

const learned = await cart(
  await tableOf("x,Answer", 60, (row) => [row % 10, ["No", "Yes"][Number(row % 10 > 4)]]),
);
async function dropped(labels: string[], testShare: number) {
  const table = await tableOf("x,answer", 90, (row) => [row % 10, labels[Number(row % 10 > 4)]]);
  return scoreSavedTree(preparer(table)({ target: "answer", testShare, seed: 0 }), learned).trial;
}

test("a dropped tree is scored whatever the case of its target and labels, and never 'in training'", async () => {
  expect(figuresOf(await dropped(["no", "YES"], 0.3))).toEqual({
    score: { value: "100.0%", label: "test accuracy" },
    facts: ["100.0% on the other rows", "2 leaves"],
  });
  expect(figuresOf(await dropped(["no", "yes"], 0)).score.label).toBe("accuracy on this table");
  await expect(dropped(["cat", "dog"], 0)).rejects.toThrow("None of its classes");
});

test("a dropped tree's classes take the page's colours for the same classes, and no others", () => {
  const page = { classes: ["maybe", "yes"] };
  const [own, pages] = [inColorsOf(learned, page), page].map(classColors);
  expect(own(1)).toBe(pages(1));
  expect([pages(0), pages(1)]).not.toContain(own(0));
});
