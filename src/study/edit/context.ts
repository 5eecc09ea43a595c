import { relabel } from "../../evaluate/score.ts";
import { type Dataset, subset } from "../../table/dataset.ts";
import { classFactors } from "../../tree/counts.ts";
import { rankingOf } from "../../tree/rates.ts";
import { rowsAt } from "../../tree/route.ts";
import type { Tree } from "../../tree/tree.ts";
import { alignedWith, rowsFor } from "../inspect/saved-tree.ts";
import type { Prepared } from "../problem/problem.ts";
import { rowsToRank } from "../problem/ranking.ts";

/** A tree with the training rows as it sees them. */
export interface EditContext {
  tree: Tree;
  /** With the tree's own costs, whatever the problem's goal is by now, so that an edit keeps to the tree's goal. */
  data: Dataset;
  /** The rows that reach a node, with the costs that the tree was grown with. */
  dataAt: (node: number) => Dataset;
  /** Binds the splits that a search chooses, and not those that a person does. */
  minLeaf: number;
}

export function editContextOf(prepared: Prepared, given: Tree): EditContext {
  const tree = alignedWith(prepared, given);
  const rows = rowsFor(prepared, tree, "train");
  const { target } = rows;
  const costing = (costs?: number[]): Dataset =>
    target.task === "regression"
      ? rows
      : {
          ...rows,
          target: { ...relabel(target, tree.classes), costs, positive: tree.positive, goal: undefined },
        };
  const ranking = rankingOf(tree);
  const grownOn = (): Dataset =>
    ranking && target.task === "classification"
      ? rowsToRank({ ...rows, target: relabel(target, tree.classes) }, ranking)
      : costing(classFactors(tree));
  return {
    tree,
    data: costing(tree.costs),
    dataAt: (node) => subset(grownOn(), rowsAt(tree, rows, node)),
    minLeaf: Math.max(prepared.problem.minLeaf ?? 1, Number(tree.options.minLeaf) || 1),
  };
}
