import { expect, test } from "vitest";
import { xorTask } from "../../../training/tasks/xor.ts";
import { seededRandom } from "../../core/random.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { loadModel } from "../../runtime/model/node.ts";
import { packagePath } from "../../runtime/model/package-path.ts";
import { allRows, isCategory } from "../../table/dataset.ts";
import { subset } from "../../table/subset.ts";
import { leavesOfRows } from "../../tree/route.ts";
import { leafCount } from "../../tree/shape.ts";
import { fitEnsemble } from "../ensemble.ts";
import { classTable, randomClassTable } from "../testing/tables.ts";
import { FITTING_EFFORT } from "./effort.ts";
import { CHANNELS, INPUT_NAMES, JOBS, OUTPUTS } from "./format.ts";
import { metatree } from "./metatree.ts";

const grow = (data, maxDepth, context = {}) =>
  metatree.fit(data, { maxDepth, seed: 0 }, { loadModel, ...context });

/** A network that gives every node the same logits, and records the batches that it is sent. */
function scripted(judge, propose = () => 0) {
  const runs = [];
  const model = {
    name: "scripted",
    inputNames: INPUT_NAMES,
    async run({ cuts, node, job }) {
      const [nodes, columns, length] = cuts.dims;
      const tokens = columns * length + 1;
      const name = JOBS[job.data[0]];
      runs.push({ name, nodes, columns, node: node.data });
      const logitAt = { teach: () => -3, propose, judge }[name];
      return Float32Array.from({ length: nodes * tokens * OUTPUTS }, (_, i) =>
        logitAt(Math.floor(i / OUTPUTS) % tokens, tokens - 1),
      );
    },
  };
  return { runs, loadModel: async () => model };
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

test("only the cuts that the network proposes are judged", async () => {
  const x = Array.from({ length: 24 }, (_, row) => row);
  const network = scripted(
    (token) => Number(token === 0),
    (slot) => slot,
  );
  const tree = await grow(
    classTable(
      { x },
      x.map((row) => row < 2),
    ),
    1,
    network,
  );
  expect(network.runs.at(-1)).toMatchObject({ name: "judge", columns: FITTING_EFFORT.finalists });
  expect(tree.nodes[0].split.threshold).toBe(23.5 - FITTING_EFFORT.finalists);
});

test.each([
  [5.1, 1],
  [4.9, 2],
])("where stopping is %f times as likely as each of five cuts, there are %i leaves", async (odds, leaves) => {
  const network = scripted((output, stop) => (output === stop ? Math.log(odds) : 0));
  expect(leafCount(await grow(steps, 1, network))).toBe(leaves);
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

test("each job is one run a level, and an ensemble's members share their runs", async () => {
  const data = randomClassTable(1, { rows: 300 });
  const network = scripted((output, stop) => -Math.abs(output - 2) - 9 * Number(output === stop));
  await grow(data, 2, network);
  const batches = () => network.runs.splice(0).map(({ name, nodes }) => `${name} ${nodes}`);
  expect(batches()).toEqual(["teach 1", "propose 1", "judge 1", "propose 2", "judge 2"]);

  await fitEnsemble(metatree, data, { maxDepth: 1, seed: 0 }, { trees: 8 }, network);
  expect(batches()).toEqual(["propose 8", "judge 8"]);
});

test("a tree that will vote is grown without a teacher", async () => {
  const data = randomClassTable(1, { rows: 300 });
  const options = { maxDepth: 1, seed: 0 };
  const vote = (context) => fitEnsemble(metatree, data, options, { trees: 1 }, context);
  const teacherShareIn = async (fit) => {
    const network = scripted(() => 0);
    await fit(network);
    return network.runs.at(-1).node[CHANNELS.node.indexOf("teacherShare")];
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
  // A few rows beside a boundary may pass for noise.
  expect(scoreTree(await grow(data, "none"), data)).toBeGreaterThan(0.98);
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
