import { sum } from "../core/sum.ts";
import { type Feature, gather } from "../table/dataset.ts";
import { tallyOf } from "./counts.ts";
import { rounded } from "./rates.ts";
import { featureLookup, leavesOfRows, termSum, visitNodes } from "./route.ts";
import { parentsOf } from "./shape.ts";
import type { Tree } from "./tree.ts";

/** What the tree predicts for each row: an index into its `classes`, or for regression a number. */
export function predictValues(tree: Tree, features: Feature[], rowCount: number): Float64Array {
  return valuesAt(tree, features, leavesOfRows(tree, features, rowCount));
}

/** The same, for rows whose leaves are known. */
export function valuesAt({ nodes, classes }: Tree, features: Feature[], leaves: Int32Array): Float64Array {
  const byNode = Float64Array.from(
    nodes,
    ({ linear, prediction }) =>
      linear?.intercept ?? (typeof prediction === "number" ? prediction : classes.indexOf(prediction)),
  );
  const values = gather(byNode, leaves);
  const lookup = featureLookup(features);
  const sums = nodes.map(({ split, linear }) => !split && linear && termSum(linear.terms, lookup));
  if (!sums.some(Boolean)) return values;
  return values.map((value, row) => {
    const sumOf = sums[leaves[row]];
    return sumOf ? value + sumOf(row) : value;
  });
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

/** Each row's probability of one class: its leaf's, averaged over the trees. */
export function meanRisks(trees: Tree[], features: Feature[], rowCount: number, label: number): Float64Array {
  const risks = new Float64Array(rowCount);
  for (const tree of trees) {
    const sharesOf = sharesOfNodes(tree);
    visitNodes(tree, features, rowCount, (node, rows) => {
      if (tree.nodes[node].split) return;
      const risk = rounded(sharesOf(node).get(label) ?? 0);
      for (let i = 0; i < rows.length; i++) risks[rows[i]] += risk;
    });
  }
  return risks.map((total) => total / trees.length);
}

/** What trees that rank predict together: `positive` where their mean risk reaches `cut`, and else the likeliest other class. */
export function flagByMeanRisk(
  trees: Tree[],
  features: Feature[],
  rowCount: number,
  { positive, cut }: { positive: number; cut: number },
): Float64Array {
  const predicted = new Float64Array(rowCount);
  const best = new Float64Array(rowCount).fill(-1);
  for (const label of trees[0].classes.keys()) {
    const risks = meanRisks(trees, features, rowCount, label);
    for (let row = 0; row < rowCount; row++) {
      const claim = label !== positive ? risks[row] : risks[row] >= cut ? Infinity : -1;
      if (claim <= best[row]) continue;
      best[row] = claim;
      predicted[row] = label;
    }
  }
  return predicted;
}
