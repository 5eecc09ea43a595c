import { relabel } from "../../evaluate/score.ts";
import { type Dataset, subset } from "../../table/dataset.ts";
import { timesCosts } from "../../tree/assemble.ts";
import { rowsAt } from "../../tree/route.ts";
import type { Tree } from "../../tree/tree.ts";
import { alignedWith, rowsFor } from "../inspect/saved-tree.ts";
import type { Prepared } from "../problem/problem.ts";

/** A tree with the training rows as it sees them. */
export interface EditContext {
  tree: Tree;
  /** With the tree's own costs, whatever the problem's goal is by now, so that an edit relabels no other leaf. */
  data: Dataset;
  /** The rows that reach a node, each weighing all that it did when the tree was grown. */
  dataAt: (node: number) => Dataset;
  /** Binds the splits that a search chooses, and not those that a person does. */
  minLeaf: number;
}

export function editContextOf(prepared: Prepared, given: Tree): EditContext {
  const tree = alignedWith(prepared, given);
  const rows = rowsFor(prepared, tree, "train");
  const { target } = rows;
  const costing = (costs?: readonly number[]): Dataset =>
    target.task === "regression"
      ? rows
      : {
          ...rows,
          target: { ...relabel(target, tree.classes), costs: costs?.slice(), positive: tree.positive },
        };
  return {
    tree,
    data: costing(tree.costs),
    dataAt: (node) => subset(costing(timesCosts(tree.classWeights, tree.costs)), rowsAt(tree, rows, node)),
    minLeaf: Math.max(prepared.problem.minLeaf ?? 1, Number(tree.options.minLeaf) || 1),
  };
}
