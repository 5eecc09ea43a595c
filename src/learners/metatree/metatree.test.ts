import { expect, test } from "vitest";
import { xorTask } from "../../../training/tasks/xor.ts";
import { seededRandom } from "../../core/random.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { loadModel } from "../../runtime/model/node.ts";
import { packagePath } from "../../runtime/model/package-path.ts";
import { allRows, isCategory, subset } from "../../table/dataset.ts";
import { leavesOfRows } from "../../tree/route.ts";
import { leafCount } from "../../tree/shape.ts";
import { fitEnsemble } from "../ensemble.ts";
import { classTable, randomClassTable } from "../testing/tables.ts";
import { CHANNELS, INPUT_NAMES } from "./format.ts";
import { metatree } from "./metatree.ts";

const grow = (data, maxDepth, context = {}) =>
  metatree.fit(data, { maxDepth, seed: 0 }, { loadModel, ...context });

/** A network that gives every node the same logits, and records the batches that it is sent. */
function scripted(logitAt) {
  const batches = [];
  const told = [];
  const model = {
    name: "scripted",
    inputNames: INPUT_NAMES,
    async run({ live, node }) {
      const [nodes, columns, cuts] = live.dims;
      const outputs = columns * cuts + 1;
      batches.push(nodes);
      told.push(node.data);
      return Float32Array.from({ length: nodes * outputs }, (_, i) => logitAt(i % outputs, outputs - 1));
    },
  };
  return { batches, told, loadModel: async () => model };
}

const steps = classTable({ x: [1, 2, 3, 4, 5, 6] }, ["a", "a", "a", "b", "b", "b"]);

test("the split is the network's choice, even a bad one", async () => {
  const tree = await grow(
    steps,
    1,
    scripted((output) => Number(output === 0)),
  );
  expect(tree.nodes[0].split).toMatchObject({ column: "x", threshold: 1.5 });
  expect(tree.report.model).toBe("scripted");
});

test("a node stays a leaf when the network says to stop", async () => {
  expect(
    leafCount(
      await grow(
        steps,
        3,
        scripted((output, stop) => Number(output === stop)),
      ),
    ),
  ).toBe(1);
});

test("a network that answers with NaN is an error, not a tree", async () => {
  await expect(
    grow(
      steps,
      1,
      scripted(() => Number.NaN),
    ),
  ).rejects.toThrow(/did not give one score/);
});

test("each level is one run, and an ensemble's members share their runs", async () => {
  const data = randomClassTable(1, { rows: 300 });
  const network = scripted((output, stop) => -Math.abs(output - 2) - 9 * Number(output === stop));
  await grow(data, 2, network);
  expect(network.batches).toEqual([1, 2]);

  network.batches.length = 0;
  await fitEnsemble(metatree, data, { maxDepth: 1, seed: 0 }, { trees: 8 }, network);
  expect(network.batches).toEqual([8]);
});

test("a tree that will vote is grown without a teacher", async () => {
  const data = randomClassTable(1, { rows: 300 });
  const options = { maxDepth: 1, seed: 0 };
  const vote = (context) => fitEnsemble(metatree, data, options, { trees: 1 }, context);
  const teacherShareIn = async (fit) => {
    const network = scripted(() => 0);
    await fit(network);
    return network.told[0][CHANNELS.node.indexOf("teacherShare")];
  };
  expect(await teacherShareIn((context) => grow(data, 1, context))).toBeGreaterThan(0.5);
  expect(await teacherShareIn(vote)).toBe(0);
});

test("an earlier release's model is refused, with the way to make it again", async () => {
  const earlier = () => loadModel(packagePath("released/fixtures/fda8950/metatree.onnx"));
  await expect(grow(steps, 1, { loadModel: earlier })).rejects.toThrow(
    /^"metatree.onnx" was made for an earlier release.*export it again.*training\/run.sh/,
  );
});

test("the kept scores add up to 1 and peak at the split that was taken", async () => {
  const [{ split, scores }] = (await grow(steps, 1, { explain: true })).nodes;
  const [{ cuts }] = scores.columns;
  expect(cuts.reduce((sum, cut) => sum + cut.score, scores.stop)).toBeCloseTo(1, 2);
  expect(cuts.toSorted((a, b) => b.score - a.score)[0].threshold).toBe(split.threshold);
  expect(scores.greedy.split).toMatchObject({ threshold: 3.5 });
});

test.each([1, 2, 3])("the shipped network solves XOR %i of 2 columns among 40", async (seed) => {
  const task = xorTask(seededRandom(3_000_000 + seed), { rows: 3000, columns: 40, level: 1, noise: 0 });
  const rows = allRows(task.rows);
  const tree = await grow(subset(task, rows.subarray(0, 1000)), 2);
  expect(scoreTree(tree, subset(task, rows.subarray(1000)))).toBeGreaterThan(0.95);
});

test("it splits a category into subsets, and can ask only whether a value is there", async () => {
  const kind = Array.from({ length: 120 }, (_, row) => "abcdef"[row % 6]);
  const bySubset = await grow(
    classTable(
      { kind },
      kind.map((level) => String("ace".includes(level))),
    ),
    1,
  );
  expect(bySubset.nodes[0].split.groups.toSorted()).toEqual([
    ["a", "c", "e"],
    ["b", "d", "f"],
  ]);

  const x = Array.from({ length: 120 }, (_, row) => (row % 3 === 0 ? null : row));
  const byMissing = await grow(
    classTable(
      { x },
      x.map((cell) => String(cell === null)),
    ),
    1,
  );
  expect(byMissing.nodes[0].split).toEqual({ kind: "missing", column: "x" });
});

test("it separates more than ten classes", async () => {
  const x = Array.from({ length: 320 }, (_, row) => row);
  const data = classTable(
    { x },
    x.map((row) => `class ${Math.floor(row / 20)}`),
  );
  expect(scoreTree(await grow(data, "none"), data)).toBe(1);
});

test("class names, column order and units do not change which rows share a leaf", async () => {
  const data = randomClassTable(4, { rows: 250, classes: 3 });
  const dressed = {
    rows: data.rows,
    target: { ...data.target, labels: data.target.labels.map((label) => (label + 1) % 3) },
    features: data.features
      .toReversed()
      .map((feature) =>
        isCategory(feature) ? feature : { ...feature, values: feature.values.map((x) => 1.8e6 * x + 32) },
      ),
  };
  const leaves = async (table) => leavesOfRows(await grow(table, 3), table.features, table.rows);
  expect(await leaves(dressed)).toEqual(await leaves(data));
});
