import type { ColumnSchema } from "../table/table.ts";
import type { Split, Tree, TreeNode } from "./tree.ts";

export function leafCount(tree: Tree): number {
  return tree.nodes.filter((node) => !node.split).length;
}

/** Each node's parent, and -1 for the root. */
export function parentsOf(tree: Tree): Int32Array {
  const parents = new Int32Array(tree.nodes.length).fill(-1);
  for (const [parent, node] of tree.nodes.entries()) {
    for (const child of node.children ?? []) parents[child] = parent;
  }
  return parents;
}

/** Splits on the longest path. */
export function treeDepth(tree: Tree): number {
  const parents = parentsOf(tree);
  const depths = new Int32Array(parents.length);
  for (let node = 1; node < depths.length; node++) depths[node] = depths[parents[node]] + 1;
  return depths.reduce((deepest, depth) => Math.max(deepest, depth));
}

/** Whether every node stands in the same place in both, whatever it asks or predicts. */
export function isSameShape(a: Tree, b: Tree): boolean {
  return parentsOf(a).join() === parentsOf(b).join();
}

export function branchCount(split: Split): number {
  return split.kind === "category" ? split.groups.length : 2;
}

export function columnsOfSplit(split: Split): string[] {
  return split.kind === "oblique" ? [...new Set(split.terms.map((term) => term.column))] : [split.column];
}

/** Those of its split, or of a leaf's linear model. */
export function columnsOfNode({ split, linear }: TreeNode): string[] {
  return split ? columnsOfSplit(split) : (linear?.terms.map((term) => term.column) ?? []);
}

/** The names of the columns that a prediction can depend on. */
export function usedColumns(tree: Tree): Set<string> {
  return new Set(tree.nodes.flatMap(columnsOfNode));
}

/** The nodes from the root down to `node`. */
export function lineageOf(tree: Tree, node: number): number[] {
  const parents = parentsOf(tree);
  const lineage: number[] = [];
  for (let next = node; next >= 0; next = parents[next]) lineage.push(next);
  return lineage.reverse();
}

export function columnOf(tree: Tree, column: string): ColumnSchema {
  return tree.columns.find(({ name }) => name === column) ?? { name: column, type: "number" };
}
