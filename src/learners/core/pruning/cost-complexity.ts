import { wastesLeaf } from "../best-first.ts";
import type { GreedyNode } from "../grow.ts";

/** What pruning weighs against a tree's leaves: its impurity, as scikit-learn does, or its errors, as Breiman did. */
export type Measure = "cost" | "risk";

/** Past `alpha`, a subtree's best pruning has `leaves` fewer leaves and `cost` more cost. */
interface Step {
  alpha: number;
  leaves: number;
  cost: number;
}

/** Parents first, and each child's whole subtree before the next child's, like a `Tree`'s nodes. */
export function preorder(root: GreedyNode): GreedyNode[] {
  const nodes: GreedyNode[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    nodes.push(node);
    if (node.children) stack.push(...node.children.toReversed());
  }
  return nodes;
}

/**
 * Weakest-link pruning (Breiman et al. 1984, chapter 3). For each split, the `ccpAlpha` at which it
 * leaves the subtree that minimises cost + ccpAlpha x leaves. No split outlasts its parent.
 */
export function collapseAlphas(root: GreedyNode, measure: Measure = "cost"): Map<GreedyNode, number> {
  const nodes = preorder(root);
  const alphas = new Map<GreedyNode, number>();
  // Each finished subtree's steps, cheapest first. A parent undoes those that would come after its own collapse.
  const finished: Step[][] = [];
  for (const node of nodes.toReversed()) {
    if (!node.children) {
      finished.push([]);
      continue;
    }
    const steps = finished
      .splice(-node.children.length)
      .flat()
      .sort((a, b) => a.alpha - b.alpha);
    let leaves = node.children.length - 1;
    let cost = node.children.reduce((saved, child) => saved - child[measure], node[measure]);
    for (let last = steps.at(-1); last && last.alpha >= cost / leaves; last = steps.at(-1)) {
      leaves += last.leaves;
      cost += last.cost;
      steps.pop();
    }
    const alpha = Math.max(0, cost / leaves);
    steps.push({ alpha, leaves, cost });
    finished.push(steps);
    alphas.set(node, alpha);
  }
  for (const node of nodes) {
    for (const child of node.children ?? []) {
      const own = alphas.get(child);
      if (own !== undefined) alphas.set(child, Math.min(own, alphas.get(node) ?? own));
    }
  }
  return alphas;
}

/** Turns into leaves, in place, the splits that do not pay at `ccpAlpha` a leaf. */
export function pruneAt(alphas: Map<GreedyNode, number>, ccpAlpha: number): void {
  for (const [node, alpha] of alphas) {
    // Children come first, so an idle split goes with the last one that it led to.
    if (alpha > ccpAlpha && !wastesLeaf(node)) continue;
    node.split = undefined;
    node.children = undefined;
  }
}
