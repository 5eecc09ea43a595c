// Where classes count unequally, a leaf may rightly predict a class that few of its rows have.
// Such a tree is read by real rates, and never by how often a leaf is right.
import { timesCosts } from "./assemble.ts";
import type { Tree, TreeNode } from "./tree.ts";

/** What a row of each class counted for, unless all counted alike. */
export function unequalWeights({ classWeights, costs }: Tree): readonly number[] | undefined {
  const weights = timesCosts(classWeights, costs);
  return weights?.some((weight) => weight !== weights[0]) ? weights : undefined;
}

/** The class whose rate every node shows: the positive one, or else the costlier of two. */
export function classToCatch(tree: Tree): string | undefined {
  if (tree.positive !== undefined || tree.classes.length !== 2) return tree.positive;
  const weights = unequalWeights(tree);
  return weights && tree.classes[Number(weights[1] > weights[0])];
}

export function isFlagged(tree: Tree, { prediction }: TreeNode): boolean {
  return prediction === classToCatch(tree);
}

/** The real share of a node's training rows that are of a class. */
export function rateOf({ classes }: Tree, { rows, counts }: TreeNode, label: string): number {
  return counts && rows > 0 ? counts[classes.indexOf(label)] / rows : 0;
}

/** The node's commonest class, if weights made it predict another. */
export function outweighedClass(tree: Tree, { counts, prediction }: TreeNode): string | undefined {
  if (!counts || !unequalWeights(tree)) return undefined;
  const most = Math.max(...counts);
  if (counts[tree.classes.indexOf(String(prediction))] === most) return undefined;
  return tree.classes[counts.indexOf(most)];
}
