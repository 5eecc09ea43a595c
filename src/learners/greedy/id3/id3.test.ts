import { expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { visitNodes } from "../../../tree/route.ts";
import { treeDepth } from "../../../tree/shape.ts";
import { impurityOf } from "../../testing/impurity.ts";
import { classTable } from "../../testing/tables.ts";
import { id3 } from "./id3.ts";

const multiway = (data) => id3.fit(data, { maxDepth: "none", seed: 0, multiway: true });

test("the multiway form gives each level a branch, on the column that leaves the least entropy", async () => {
  const random = seededRandom(0);
  const column = (levels) => Array.from({ length: 300 }, () => "abcdefg"[Math.floor(random() * levels)]);
  const data = classTable({ two: column(2), five: column(5), three: column(3), seven: column(7) }, column(3));
  const tree = await multiway(data);
  expect(treeDepth(tree)).toBe(4);
  visitNodes(tree, data.features, data.rows, (node, rows) => {
    const { split } = tree.nodes[node];
    if (!split) return;
    const byLevel = ({ values }) =>
      [...new Set(rows.map((row) => values[row]))].map((code) => rows.filter((row) => values[row] === code));
    const entropyLeft = (feature) => impurityOf(byLevel(feature), { target: data.target, entropy: true });
    const chosen = data.features.find(({ schema }) => schema.name === split.column);
    expect(split.groups).toHaveLength(byLevel(chosen).length);
    expect(entropyLeft(chosen)).toBeCloseTo(Math.min(...data.features.map(entropyLeft)), 9);
  });
});

test("in the multiway form, missing values join the level that they resemble and unseen levels the largest", async () => {
  const tree = await multiway(classTable({ kind: ["a", "a", "a", "b", "c", null] }, [0, 0, 0, 1, 2, 1]));
  expect(tree.nodes[0].split).toMatchObject({ groups: [["a"], ["b"], ["c"]], missing: 1, unseen: 0 });
});

test("auto finds the depth of a noisy XOR, which no single split helps with", async () => {
  const random = seededRandom(1);
  const [a, b] = [0, 1].map(() => Array.from({ length: 400 }, () => Number(random() < 0.5)));
  const labels = a.map((bit, row) => bit ^ b[row] ^ Number(random() < 0.1));
  const tree = await id3.fit(classTable({ a, b }, labels), { maxDepth: "auto", seed: 0 });
  expect(tree.report.chosen).toEqual({ maxDepth: 2 });
});
