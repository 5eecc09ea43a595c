import { pruneToLeaves } from "../core/pruning/best-subtree.ts";
import type { Visit } from "./row-partitioner.ts";

interface Subtree {
  visit: Visit;
  children?: Subtree[];
}

/**
 * Cuts a tree back to the smallest of the subtrees within the budget that lose least.
 * `visits` are its nodes, root first.
 */
export function cutToBudget(
  visits: Visit[],
  maxLeaves: number,
  lossAsLeaf: (rows: Int32Array) => number,
): void {
  const subtrees: Subtree[] = visits.map((visit) => ({ visit }));
  let next = 1;
  for (const subtree of subtrees) {
    if (subtree.visit.node.fork) subtree.children = [subtrees[next++], subtrees[next++]];
  }
  pruneToLeaves(
    subtrees[0],
    maxLeaves,
    ({ visit }) => lossAsLeaf(visit.rows),
    ({ visit }) => delete visit.node.fork,
  );
}
