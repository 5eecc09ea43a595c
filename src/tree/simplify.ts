import { bisectLeft } from "d3-array";
import { remembered } from "../core/remembered.ts";
import { countsOfAll, withCounts } from "./counts.ts";
import { rankingOf, rateOf, rounded } from "./rates.ts";
import { leafCount, parentsOf } from "./shape.ts";
import type { Tree, TreeNode } from "./tree.ts";

/**
 * Turns each subtree whose leaves all predict the same into one leaf. No prediction changes, though probabilities may.
 * Leaves must have the same name too, and in a tree that ranks, the same risk.
 */
export function simplify(tree: Tree): Tree {
  const agreed = agreedPredictions(tree);
  const parents = parentsOf(tree);
  const kept = [...tree.nodes.keys()].filter((index) => index === 0 || agreed[parents[index]] === undefined);
  const nodes = kept.map((index): TreeNode => {
    const node = tree.nodes[index];
    if (!node.children) return { ...node };
    if (agreed[index] !== undefined) {
      // In preorder, the first leaf after a split lies below it.
      let leaf = index;
      while (tree.nodes[leaf].split) leaf++;
      const { name } = tree.nodes[leaf];
      return { ...asLeaf(tree, node, agreed[index]), ...(name && { name }) };
    }
    return { ...node, children: node.children.map((child) => bisectLeft(kept, child)) };
  });
  return withCounts({ ...tree, nodes });
}

/** Remembered, because a card asks each time that it is drawn. */
export const mergedLeafCount = remembered((tree: Tree) => leafCount(simplify(tree)));

/** A split with all that lies below it as one leaf. */
export function asLeaf(tree: Tree, node: TreeNode, prediction: TreeNode["prediction"]): TreeNode {
  const { split, children, scores, locked, ...summary } = node;
  return { ...summary, ...countsOfAll(tree, [node]), prediction };
}

/** For each node, the one prediction that every leaf below it makes, if there is one and they could be merged. */
export function agreedPredictions(tree: Tree): (TreeNode["prediction"] | undefined)[] {
  const { nodes } = tree;
  const positive = rankingOf(tree)?.positive;
  const agreed = nodes.map(({ prediction, linear }) => (linear ? undefined : prediction));
  const names = nodes.map(({ name }) => name);
  const riskOf = (node: number): number =>
    positive === undefined ? 0 : rounded(rateOf(tree, nodes[node], positive));
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { children } = nodes[node];
    if (!children) continue;
    const first = agreed[children[0]];
    const isAlike = (child: number): boolean =>
      agreed[child] === first &&
      names[child] === names[children[0]] &&
      (nodes[child].rows === 0 || riskOf(child) === riskOf(node));
    names[node] = names[children[0]];
    agreed[node] = children.every(isAlike) ? first : undefined;
  }
  return agreed;
}
