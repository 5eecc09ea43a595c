import type { Split, Tree } from "./tree.ts";

/** Whether two trees ask the same questions and give the same answers. Branches may come in any order. */
export function isSameTree(one: Tree, other: Tree): boolean {
  if (one.nodes.length !== other.nodes.length) return false;
  const pairs = [[0, 0]];
  for (const [first, second] of pairs) {
    const [a, b] = [one.nodes[first], other.nodes[second]];
    if (a.rows !== b.rows || a.children?.length !== b.children?.length) return false;
    if (!a.split || !b.split || !a.children || !b.children) {
      if (a.prediction !== b.prediction || JSON.stringify(a.linear) !== JSON.stringify(b.linear))
        return false;
      continue;
    }
    const { split } = b;
    const matches = new Map(b.children.map((child, branch) => [conditionOf(split, branch), child]));
    for (const [branch, child] of a.children.entries()) {
      const match = matches.get(conditionOf(a.split, branch));
      if (match === undefined) return false;
      pairs.push([child, match]);
    }
  }
  return true;
}

function conditionOf(split: Split, branch: number): string {
  if (split.kind === "category") return JSON.stringify([split.column, [...split.groups[branch]].sort()]);
  if (split.kind === "threshold") return JSON.stringify([split.column, split.threshold, branch]);
  return JSON.stringify([split, branch]);
}
