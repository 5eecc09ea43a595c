import { expect, test } from "vitest";
import { randomIndex, seededRandom } from "../core/random.ts";
import {
  drawTree,
  exportTree,
  fit,
  loadTree,
  predictProbabilities,
  readTable,
  saveTree,
  simplify,
} from "../index.ts";
import { toDataset } from "../table/training.ts";
import { countClasses } from "./assemble.ts";
import { visitNodes } from "./route.ts";

const random = seededRandom(1);
const lines = Array.from(
  { length: 1500 },
  () => `${randomIndex(random, 30)},${randomIndex(random, 30)},c${randomIndex(random, 300)}`,
);
const table = await readTable(["x,y,kind", ...lines].join("\n"));
const tree = await fit(table, { learner: "cart", maxDepth: "none", target: "kind" });

/** The same tree in format 1, counted afresh. */
const { features, rows, target } = toDataset(table).data;
const full = { ...tree, format: 1, nodes: [] };
visitNodes(tree, features, rows, (node, reaching) => {
  const counts = countClasses(target, reaching);
  full.nodes[node] = { ...tree.nodes[node], tally: undefined, counts };
});

test("a deep tree of many classes is saved in a size that follows the rows", () => {
  expect(tree.format).toBe(2);
  expect(saveTree(tree).length).toBeLessThan(200 * rows);
  expect(loadTree(saveTree(tree))).toEqual(tree);
});

test("a shallow one keeps format 1", async () => {
  expect((await fit(table, { learner: "cart", maxDepth: 4 })).format).toBe(1);
});

test("programs still read each node's counts", () => {
  const counts = ({ nodes }) => nodes.map((node) => node.counts.join());
  expect(counts(tree)).toEqual(counts(full));
  expect(counts(loadTree(saveTree(tree)))).toEqual(counts(full));
  expect(counts(simplify(tree))).toEqual(counts(simplify(full)));
});

test("a worker's copy predicts, is worded and is drawn as if it had every count", async () => {
  const copy = structuredClone(tree);
  expect(predictProbabilities(copy, table).join()).toBe(predictProbabilities(full, table).join());
  expect(exportTree(copy, "rules")).toBe(exportTree(full, "rules"));
  expect(await drawTree(copy)).toBe(await drawTree(full));
});

test("a tally of an unknown class is refused", () => {
  expect(() => loadTree(saveTree(tree).replace(/"tally":\[\[\d+/, '"tally":[[300'))).toThrow("unknown class");
});
