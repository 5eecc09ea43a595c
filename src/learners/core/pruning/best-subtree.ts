import type { Draft } from "../../../tree/assemble.ts";
import { makeLeaf } from "../node.ts";

/** The least loss that a subtree can be cut back to with some number of leaves, and its children's shares of them. */
interface Pruning {
  loss: number;
  shares?: { last: Pruning; others: Pruning };
}

/**
 * Cuts a tree back, in place, to the subtree of at most `maxLeaves` leaves whose losses add up to the least.
 * Of equal ones it takes the smallest, so no leaf is spent on a split that gains nothing.
 */
export function pruneToLeaves<Node extends Omit<Draft, "children"> & { children?: Node[] }>(
  root: Node,
  maxLeaves: number,
  lossAsLeaf: (node: Node) => number,
  cut: (node: Node) => void = makeLeaf,
): void {
  const rounding = 1e-9 * Math.abs(lossAsLeaf(root));
  const nodes = [root];
  for (const node of nodes) for (const child of node.children ?? []) nodes.push(child);

  // By number of leaves. A node with many children has none for the numbers between one and that many.
  const prunings = new Map<Node, Map<number, Pruning>>();
  for (const node of nodes.toReversed()) {
    let divided = new Map<number, Pruning>(node.children ? [[0, { loss: 0 }]] : []);
    for (const child of node.children ?? [])
      divided = combine(divided, prunings.get(child) ?? new Map(), maxLeaves, rounding);
    prunings.set(node, divided.set(1, { loss: lossAsLeaf(node) }));
  }

  const bySize = [...(prunings.get(root) ?? [])].sort(([a], [b]) => a - b).map(([, pruning]) => pruning);
  const best = bySize.reduce((least, next) => (next.loss < least.loss - rounding ? next : least));
  const chosen: [Node, Pruning][] = [[root, best]];
  for (const [node, pruning] of chosen) {
    let { shares } = pruning;
    if (!shares && node.children) cut(node);
    for (
      let child = (node.children?.length ?? 0) - 1;
      shares && node.children;
      shares = shares.others.shares
    ) {
      chosen.push([node.children[child--], shares.last]);
    }
  }
}

function combine(
  earlier: Map<number, Pruning>,
  next: Map<number, Pruning>,
  maxLeaves: number,
  rounding: number,
): Map<number, Pruning> {
  const combined = new Map<number, Pruning>();
  for (const [used, others] of earlier) {
    for (const [leaves, last] of next) {
      const loss = others.loss + last.loss;
      if (used + leaves > maxLeaves || loss >= (combined.get(used + leaves)?.loss ?? Infinity) - rounding)
        continue;
      combined.set(used + leaves, { loss, shares: { last, others } });
    }
  }
  return combined;
}
