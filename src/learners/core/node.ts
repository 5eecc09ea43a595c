import type { Draft } from "../../tree/assemble.ts";
import type { Split } from "../../tree/tree.ts";

/** What a node's training rows come to, were it a leaf. Weights are those of `fitWeights`. */
export interface NodeStats {
  /** A row that C4.5 has shared between branches counts in part. */
  rows: number;
  weight: number;
  /** The criterion's impurity, times the weight. */
  impurity: number;
  /** The weight that it gets wrong, or its weighted squared error. In a fit that ranks, its Brier score. */
  loss: number;
  /** The weight that counts as one row of evidence here: see `evidenceUnit`. */
  unit: number;
  /** The heaviest class's index, or the mean. */
  prediction: number;
  isPure: boolean;
}

/** A node of a tree that is being grown, pruned or improved. */
export interface Node extends Draft {
  children?: Node[];
  stats: NodeStats;
  /** Under a leaf budget, whether the split sets one row apart and changes no prediction. */
  isIdle?: boolean;
}

export const NO_STATS: NodeStats = {
  rows: 0,
  weight: 0,
  impurity: 0,
  loss: 0,
  unit: 1,
  prediction: 0,
  isPure: true,
};

export function newNode(stats = NO_STATS, split?: Split, children?: Node[]): Node {
  return { stats, split, children, linear: undefined };
}

export function makeLeaf(node: Draft): void {
  node.split = node.children = undefined;
}

/** Parents first, and each child's whole subtree before the next child's, like a `Tree`'s nodes. */
export function preorder(root: Node): Node[] {
  const nodes: Node[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    nodes.push(node);
    for (const child of node.children?.toReversed() ?? []) stack.push(child);
  }
  return nodes;
}
