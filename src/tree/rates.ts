// Where classes count unequally, a leaf may rightly predict a class that few of its rows have.
// Such a tree is read by real rates, and never by how often a leaf is right.
import { remembered } from "../core/remembered.ts";
import type { Goal } from "../table/dataset.ts";
import { classFactors, countsOf, heaviest, weightOf } from "./counts.ts";
import type { Tree, TreeNode } from "./tree.ts";

/**
 * What it costs to miss a row of each class, unless all cost the same. A stored tree's `classWeights` need no
 * telling while every leaf still predicts its commonest class.
 */
export function unequalCosts(tree: Tree): readonly number[] | undefined {
  const weights = classFactors(tree);
  if (!weights?.some((weight) => weight !== weights[0])) return undefined;
  return tree.costs || hasMinorityLeaf(tree) ? weights : undefined;
}

/** Remembered, because each of a thousand leaves asks. */
const hasMinorityLeaf = remembered((tree: Tree) =>
  tree.nodes.some((node) => !node.split && commonerClass(tree, node) !== undefined),
);

/** The class whose rate every node shows: the positive one, or else the costlier of two. */
export function classToCatch(tree: Tree): string | undefined {
  if (tree.positive !== undefined || tree.classes.length !== 2) return tree.positive;
  const weights = unequalCosts(tree);
  return weights && tree.classes[Number(weights[1] > weights[0])];
}

export function isFlagged(tree: Tree, { prediction }: TreeNode): boolean {
  return prediction === classToCatch(tree);
}

/** The real share of a node's training rows, by their weight, that are of a class. */
export function rateOf(tree: Tree, node: TreeNode, label: string): number {
  return node.rows > 0 ? (countsOf(tree, node)[tree.classes.indexOf(label)] ?? 0) / weightOf(node) : 0;
}

/** The node's commonest class, if costs made it predict another. */
export function outweighedClass(tree: Tree, node: TreeNode): string | undefined {
  return unequalCosts(tree) && commonerClass(tree, node);
}

function commonerClass(tree: Tree, node: TreeNode): string | undefined {
  const counts = countsOf(tree, node);
  const commonest = heaviest(counts);
  const own = counts[tree.classes.indexOf(String(node.prediction))] ?? 0;
  return heaviest([own, counts[commonest]]) === 0 ? undefined : tree.classes[commonest];
}

/** How far down the ranking to flag. With neither limit, it is as far as the risk is above that of all the rows. */
export type Ranking = Pick<Goal, "positive" | "minRecall" | "flagShare">;

/** The goal that a tree or an ensemble was fitted to rank for, if it was. */
export function rankingOf({ options, positive }: Pick<Tree, "options" | "positive">): Ranking | undefined {
  if (options.goal !== "ranking" || positive === undefined) return undefined;
  const share = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);
  return { positive, minRecall: share(options.minRecall), flagShare: share(options.flagShare) };
}

/** Rounding in sums of weights must not break a tie, or miss a limit. */
export function rounded(share: number): number {
  return Number(share.toPrecision(12));
}

/** A share that the user gave, with all its digits. */
export function formatGoal(share: number): string {
  return `${rounded(100 * share)}%`;
}
