import type { Visit } from "../shared/local-search/row-partitioner.ts";
import { pruneToLeaves } from "../shared/pruning/best-subtree.ts";

interface Subtree {
  visit: Visit;
  children?: Subtree[];
}

/** Cuts a start with too many leaves back to the subtree that loses least. `visits` are its nodes, root first. */
export function cutToBudget(
  visits: Visit[],
  maxLeaves: number,
  lossAsLeaf: (rows: Int32Array) => number,
): void {
  if (visits.length < 2 * maxLeaves) return;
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
