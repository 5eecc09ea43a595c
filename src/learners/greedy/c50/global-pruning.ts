import { sum } from "../../../core/sum.ts";
import { makeLeaf, type Node } from "../../core/node.ts";
import { EPSILON } from "../c45/options.ts";

interface Subtree {
  node: Node;
  parent?: Subtree;
  errors: number;
  leaves: number;
}

/**
 * Spends one standard error of the training errors on collapsing, in place, the subtrees that add the fewest
 * errors for each leaf that they remove. Tied ones go together or not at all.
 */
export function pruneGlobally(root: Node): void {
  let subtrees = subtreesOf(root);
  const { errors } = subtrees[0];
  const variance = sum(subtrees.map(({ node: { split, stats } }) => (split ? 0 : stats.loss * stats.unit)));
  let budget = Math.sqrt(variance * (1 - errors / root.stats.weight));
  const added = ({ node, errors }: Subtree): number => node.stats.loss - errors;
  const price = (subtree: Subtree): number => added(subtree) / (subtree.leaves - 1);
  while (budget > 0) {
    const affordable = subtrees.filter((subtree) => subtree.leaves > 1 && added(subtree) <= budget);
    const least = affordable.reduce((least, subtree) => Math.min(least, price(subtree)), Infinity);
    const tied = new Set(
      affordable.filter((subtree) => price(subtree) <= least + EPSILON * subtree.node.stats.unit),
    );
    const batch = [...tied].filter((subtree) => !isBelow(subtree, tied));
    budget -= batch.reduce((sum, subtree) => sum + added(subtree), 0);
    if (batch.length === 0 || budget < 0) return;
    for (const { node } of batch) makeLeaf(node);
    subtrees = subtreesOf(root);
  }
}

function subtreesOf(root: Node): Subtree[] {
  const subtrees: Subtree[] = [{ node: root, errors: 0, leaves: 0 }];
  for (const parent of subtrees) {
    for (const node of parent.node.children ?? [])
      if (node.stats.rows > 0) subtrees.push({ node, parent, errors: 0, leaves: 0 });
  }
  for (const subtree of subtrees.toReversed()) {
    const { node, parent } = subtree;
    if (!node.split) Object.assign(subtree, { errors: node.stats.loss, leaves: 1 });
    if (!parent) continue;
    parent.errors += subtree.errors;
    parent.leaves += subtree.leaves;
  }
  return subtrees;
}

function isBelow({ parent }: Subtree, others: Set<Subtree>): boolean {
  for (let above = parent; above; above = above.parent) if (others.has(above)) return true;
  return false;
}
