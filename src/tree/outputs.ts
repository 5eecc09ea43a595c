import { sum } from "../core/sum.ts";
import type { Feature } from "../table/dataset.ts";
import { tallyOf } from "./counts.ts";
import { featureLookup, termSum, visitNodes } from "./route.ts";
import { parentsOf } from "./shape.ts";
import type { Tree } from "./tree.ts";

/** What the tree predicts for each row: an index into its `classes`, or for regression a number. */
export function predictValues(tree: Tree, features: Feature[], rowCount: number): Float64Array {
  const lookup = featureLookup(features);
  const predicted = new Float64Array(rowCount);
  visitNodes(tree, features, rowCount, (node, rows) => {
    const { split, linear, prediction } = tree.nodes[node];
    if (split) return;
    if (linear) {
      const sumOf = termSum(linear.terms, lookup);
      for (const row of rows) predicted[row] = linear.intercept + sumOf(row);
    } else {
      const value = typeof prediction === "number" ? prediction : tree.classes.indexOf(prediction);
      for (let i = 0; i < rows.length; i++) predicted[rows[i]] = value;
    }
  });
  return predicted;
}

/** Gives a node's classes, each with its probability. A node that no training row reached answers as its parent does. */
export function sharesOfNodes(tree: Tree): (node: number) => Map<number, number> {
  const parents = parentsOf(tree);
  return (start) => {
    for (let node = start; node >= 0; node = parents[node]) {
      const tally = tallyOf(tree, tree.nodes[node]);
      const weights = tally.map(([label, rows]) => rows * (tree.classWeights?.[label] ?? 1));
      const total = sum(weights);
      if (total > 0) return new Map(tally.map(([label], place) => [label, weights[place] / total]));
    }
    return new Map();
  };
}
