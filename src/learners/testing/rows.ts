import type { ClassTarget, Dataset } from "../../table/dataset.ts";
import { predictValues } from "../../tree/outputs.ts";
import { visitNodes } from "../../tree/route.ts";
import type { Tree } from "../../tree/tree.ts";

export function errorsOf(tree: Tree, { features, rows, target }: Dataset<ClassTarget>): number {
  return predictValues(tree, features, rows).filter((label, row) => label !== target.labels[row]).length;
}

/** The rows that reach each node, by its index. */
export function rowsByNode(tree: Tree, { features, rows }: Dataset): number[][] {
  const reached = tree.nodes.map((): number[] => []);
  visitNodes(tree, features, rows, (node, some) => {
    reached[node] = [...some];
  });
  return reached;
}
