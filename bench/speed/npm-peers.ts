import { createRequire } from "node:module";
import { cart } from "../../src/learners/greedy/cart/cart.ts";
import { readTable } from "../../src/table/readers/read.ts";
import { toDataset } from "../../src/table/training.ts";
import { leafCount } from "../../src/tree/shape.ts";
import type { Task } from "./case.ts";
import { generate } from "./data.ts";

// Neither package has types.
const require = createRequire(import.meta.url);

interface MlCartNode {
  left?: MlCartNode;
  right?: MlCartNode;
}

export const mlCart: Task<{ rows: number; columns: number; depth: number }> = async ({
  rows,
  columns,
  depth,
}) => {
  const { DecisionTreeClassifier } = require("ml-cart");
  const { features, target } = generate(rows, columns);
  const matrix = Array.from(target.labels, (_, row) => features.map(({ values }) => values[row]));
  const leavesOf = ({ left, right }: MlCartNode): number =>
    left && right ? leavesOf(left) + leavesOf(right) : 1;
  return async () => {
    const classifier = new DecisionTreeClassifier({ maxDepth: depth, minNumSamples: 1, gainThreshold: 0 });
    classifier.train(matrix, [...target.labels]);
    return `${leavesOf(classifier.root)} leaves`;
  };
};

/**
 * In ydf-training 0.0.1, `CartLearner.train` aborts on any data, but only once it has grown and pruned its tree.
 * So it is timed up to there, and the tree's size comes from its log.
 */
export const ydf: Task<{ rows: number; columns: number }> = async ({ rows, columns }) => {
  const log: string[] = [];
  const { CartLearner } = await require("ydf-training")({ printErr: (line: string) => log.push(line) });
  const csv = generateCsv(rows, columns);
  return async () => {
    try {
      new CartLearner("target", "CLASSIFICATION").train(csv);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    }
    const nodes = /(\d+) nodes after pruning/.exec(log.join("\n"));
    if (!nodes) throw new Error(`ydf-training did not finish a tree:\n${log.join("\n")}`);
    return `${(Number(nodes[1]) + 1) / 2} leaves`;
  };
};

/**
 * ydf-training takes no settings, so Copse does the job that it does: read the text, grow
 * to depth 15 with leaves of 5 rows, and prune by validation. Copse grows two trees for that, and YDF one.
 */
export const copseAsYdf: Task<{ rows: number; columns: number }> = async ({ rows, columns }) => {
  const csv = generateCsv(rows, columns);
  return async () => {
    const { data } = toDataset(await readTable(csv), { target: "target" });
    return `${leafCount(await cart.fit(data, { maxDepth: 15, minLeaf: 5, prune: true, seed: 0 }))} leaves`;
  };
};

function generateCsv(rows: number, columns: number): string {
  const { features, target } = generate(rows, columns);
  const header = [...features.map(({ schema }) => schema.name), "target"];
  const lines = Array.from(target.labels, (label, row) =>
    [...features.map(({ values }) => values[row].toFixed(6)), target.classes[label]].join(","),
  );
  return `${header.join(",")}\n${lines.join("\n")}\n`;
}
