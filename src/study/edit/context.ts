import { InputError } from "../../core/input-error.ts";
import { relabel } from "../../evaluate/score.ts";
import { withBounds } from "../../learners/core/monotone/bounds.ts";
import { rowsByNode } from "../../learners/core/monotone/branches.ts";
import { type Dataset, fittedTarget } from "../../table/dataset.ts";
import { draftsOf } from "../../tree/assemble.ts";
import { classFactors } from "../../tree/counts.ts";
import { rankingOf } from "../../tree/rates.ts";
import type { Tree } from "../../tree/tree.ts";
import { alignedWith, rowsFor } from "../inspect/saved-tree.ts";
import { checkLogarithms } from "../problem/framing-checks.ts";
import { type Prepared, tableRowsOf } from "../problem/problem.ts";
import { rowsToRank } from "../problem/rows-to-rank.ts";

/** A tree with the training rows as it sees them. */
export interface EditContext {
  tree: Tree;
  /** With the tree's own costs, whatever the problem's goal is by now, so that an edit keeps to the tree's goal. */
  data: Dataset;
  /** The rows as a learner is to see them: with the costs that the tree was grown with, and any directions. */
  grownOn: () => Dataset;
  /** Those of them that reach a node, bounded as a new branch there must be. */
  dataAt: (node: number) => Dataset;
  /** Binds the splits that a search chooses, and not those that a person does. */
  minLeaf: number;
}

export function editContextOf(prepared: Prepared, given: Tree): EditContext {
  const tree = alignedWith(prepared, given);
  const rows = rowsFor(prepared, tree, "train");
  const { monotone, logTarget: _, ...chosenRows } = rows.target.framing ?? {};
  const { logTarget } = tree;
  const caught = rows.target.task === "classification" && monotone ? rows.target.positive : undefined;
  const positive = tree.positive ?? caught;
  // The tree keeps its own scale. The directions are the problem's, and it records them if they are about its class.
  const isOwnClass = caught === undefined || caught === positive;
  const framing = {
    ...chosenRows,
    ...(logTarget && { logTarget }),
    ...(monotone && isOwnClass && { monotone }),
  };
  const target = { ...rows.target, framing };
  if (logTarget) checkLogarithms(target, tableRowsOf(prepared, "train"));
  const costing = (costs?: number[]): Dataset => ({
    ...rows,
    target:
      target.task === "regression"
        ? target
        : { ...relabel(target, tree.classes), costs, positive, goal: undefined },
  });
  const ranking = rankingOf(tree);
  const grownOn = (): Dataset => {
    const costed =
      ranking && target.task === "classification"
        ? rowsToRank({ ...rows, target: relabel(target, tree.classes) }, ranking)
        : costing(classFactors(tree));
    const fitted = fittedTarget(costed.target);
    const asked = target.task === "regression" ? fitted : rows.target;
    return { ...costed, target: fitted, bounded: withBounds({ ...rows, target: asked }).bounded };
  };
  return {
    tree,
    data: costing(tree.costs),
    grownOn,
    dataAt(node) {
      const drafts = draftsOf(tree);
      return rowsByNode(drafts[0], grownOn())(drafts[node]);
    },
    minLeaf: Math.max(prepared.problem.minLeaf ?? 1, Number(tree.options.minLeaf) || 1),
  };
}

export function reached(data: Dataset): Dataset {
  if (data.rows === 0)
    throw new InputError("No training row reaches that node, so there is nothing to split by.");
  return data;
}
