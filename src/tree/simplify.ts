import { bisectLeft } from "d3-array";
import { remembered } from "../core/remembered.ts";
import { countsOfAll, withCounts } from "./counts.ts";
import { leafCount, parentsOf } from "./shape.ts";
import type { Tree, TreeNode } from "./tree.ts";

/** Turns each subtree whose leaves all predict the same into one leaf. No prediction changes, though probabilities may. */
export function simplify(tree: Tree): Tree {
  const agreed = agreedPredictions(tree);
  const parents = parentsOf(tree);
  const kept = [...tree.nodes.keys()].filter((index) => index === 0 || agreed[parents[index]] === undefined);
  const nodes = kept.map((index): TreeNode => {
    const node = tree.nodes[index];
    if (!node.children) return { ...node };
    if (agreed[index] !== undefined) return asLeaf(tree, node, agreed[index]);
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

/** For each node, the one prediction that every leaf below it makes, if there is one. */
export function agreedPredictions({ nodes }: Tree): (TreeNode["prediction"] | undefined)[] {
  const agreed = nodes.map(({ prediction, linear }) => (linear ? undefined : prediction));
  for (let node = nodes.length - 1; node >= 0; node--) {
    const below = nodes[node].children?.map((child) => agreed[child]);
    if (below) agreed[node] = below.every((prediction) => prediction === below[0]) ? below[0] : undefined;
  }
  return agreed;
}
