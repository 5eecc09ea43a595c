import { weightOf } from "../tree/counts.ts";
import { columnsOfNode } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";

/**
 * For each column that a tree uses, the share of the training weight whose path looks at it.
 * Unlike a drop in impurity, this favours no learner's criterion and credits the first split of an XOR.
 */
export function featureUse(tree: Tree): Map<string, number> {
  const use = new Map<string, number>();
  const seenAbove = new Map<number, ReadonlySet<string>>();
  for (const [node, content] of tree.nodes.entries()) {
    const above = seenAbove.get(node) ?? new Set();
    seenAbove.delete(node);
    const fresh = new Set(columnsOfNode(content).filter((column) => !above.has(column)));
    const share = weightOf(content) / weightOf(tree.nodes[0]);
    for (const column of fresh) use.set(column, (use.get(column) ?? 0) + share);
    const seen = fresh.size > 0 ? new Set([...above, ...fresh]) : above;
    for (const child of content.children ?? []) seenAbove.set(child, seen);
  }
  return use;
}

/** The columns that any of the trees uses, the most used first. */
export function columnsByUse(uses: Map<string, number>[]): string[] {
  const totals = new Map<string, number>();
  for (const [column, share] of uses.flatMap((use) => [...use]))
    totals.set(column, (totals.get(column) ?? 0) + share);
  return [...totals].sort(([, a], [, b]) => b - a).map(([column]) => column);
}
