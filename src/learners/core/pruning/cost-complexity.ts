import { RELATIVE_TOLERANCE } from "../criteria/criterion.ts";
import { wastesLeaf } from "../growth/builders.ts";
import { makeLeaf, type Node, preorder } from "../node.ts";

/** What pruning weighs against a tree's leaves: its impurity, as scikit-learn does, or its errors, as Breiman did. */
export type PruningCost = "impurity" | "loss";

/** Past `alpha`, a subtree's best pruning has `leaves` fewer leaves and `cost` more cost. */
interface Step {
  alpha: number;
  leaves: number;
  cost: number;
}

/**
 * Weakest-link pruning (Breiman et al. 1984, chapter 3). For each split, the `ccpAlpha` at which it
 * leaves the subtree that minimises cost + ccpAlpha x leaves. No split outlasts its parent.
 */
export function collapseAlphas(root: Node, measure: PruningCost = "impurity"): Map<Node, number> {
  const nodes = preorder(root);
  const costOf = ({ stats }: Node): number => stats[measure] / root.stats.weight;
  const alphas = new Map<Node, number>();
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
    let cost = node.children.reduce((saved, child) => saved - costOf(child), costOf(node));
    for (let last = steps.at(-1); last && last.alpha >= cost / leaves; last = steps.at(-1)) {
      leaves += last.leaves;
      cost += last.cost;
      steps.pop();
    }
    // A split that gains nothing can seem to, where weights are rounded.
    const alpha = cost > RELATIVE_TOLERANCE * costOf(node) ? cost / leaves : 0;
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
export function pruneAt(alphas: Map<Node, number>, ccpAlpha: number): void {
  for (const [node, alpha] of alphas) {
    // Children come first, so an idle split goes with the last one that it led to.
    if (alpha <= ccpAlpha || wastesLeaf(node)) makeLeaf(node);
  }
}
