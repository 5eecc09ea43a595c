import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { fit, loadModel, readTable } from "../../index.ts";
import { pathTo } from "../../tree/edit.ts";
import { findSample } from "../../workspace/samples.ts";
import { runTrial } from "../compare/trial.ts";
import { configureRequest, prepareRequest } from "../problem/request.ts";
import { explainNode } from "./why.ts";

async function explaining(csv, request, explain = true) {
  const table = await readTable(csv);
  const prepared = prepareRequest(table, request);
  const [configuration] = configureRequest({ ...request, learners: ["metatree"], options: {} });
  const { tree } = await runTrial(configuration, prepared, { loadModel, explain });
  return { table, tree, explain: (at) => explainNode(prepared, { tree, at, configuration }, { loadModel }) };
}

const XOR = await findSample("xor").csv();

test("on XOR, no cut gains at once, and only the plan below MetaTree's solves it", async () => {
  const { table, tree, explain } = await explaining(XOR, { target: "class", testShare: 0 });
  const { scores, network, greedy } = await explain([]);
  expect(network.trial.tree.nodes[0].split).toEqual(tree.nodes[0].split);
  expect(network.trial.trainScore).toBeGreaterThan(0.85);
  expect(greedy.trial.trainScore).toBeLessThan(0.7);

  // CART's cut is the one that CART takes, and its gain is the share of the impurity that it removes.
  const { nodes } = await fit(table, { learner: "cart", target: "class", maxDepth: 1 });
  expect(greedy.trial.tree.nodes[0].split).toEqual(nodes[0].split);
  const [all, left, right] = nodes.map(({ counts: [a, b], rows }) => (2 * a * b) / rows);
  const gains = scores.columns.flatMap(({ cuts }) => cuts.map(({ gain }) => gain));
  expect(Math.max(...gains)).toBeCloseTo(1 - (left + right) / all, 3);
  expect(Math.max(...gains)).toBeLessThan(0.05);
});

const random = seededRandom(4);
const MIXED = [
  "size,kind,weight,cost,bad",
  ...Array.from({ length: 300 }, () => {
    const [size, kind, weight] = [3, 4, 100].map((count) => Math.floor(count * random()));
    const cost = Math.round(40 * size + 30 * (kind % 2) + weight + 30 * random());
    return [["low", "medium", "high"][size], "abcd"[kind], random() < 0.2 ? "" : weight, cost, cost > 150];
  }),
].join("\n");

test.each([
  { target: "cost", exclude: ["bad"], logTarget: true },
  { target: "bad", exclude: ["cost"], minRecall: 0.9 },
  { target: "bad", exclude: ["cost"], monotone: { weight: "up" } },
])("a node whose scores were not kept is explained alike, on its own rows, for %j", async (request) => {
  const [kept, bare] = await Promise.all(
    [true, false].map((keeps) => explaining(MIXED, { ...request, maxDepth: 3 }, keeps)),
  );
  const explained = [...kept.tree.nodes.entries()].filter(([, { scores, split }]) => scores && split);
  expect(explained.length).toBeGreaterThan(2);
  for (const [node, { rows }] of explained) {
    const at = pathTo(kept.tree, node);
    const own = await kept.explain(at);
    expect(await bare.explain(at)).toEqual(own);
    for (const { trial } of [own.network, own.greedy]) {
      expect(trial.tree.nodes[0].rows).toBe(rows);
      const ofSize = trial.tree.nodes.filter(({ split }) => split?.column === "size");
      expect(ofSize.filter(({ split }) => split.kind === "threshold")).toEqual([]);
    }
  }
});
