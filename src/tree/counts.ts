// A count for every class in every node would outgrow the table, given a deep tree and many classes. Such a tree has
// format 2: each leaf tallies the classes that it holds, and a split's counts are the sum of its leaves'.
import { sum } from "../core/sum.ts";
import type { Tally, Tree, TreeNode } from "./tree.ts";

/** Up to either of these, counts are written out in full, so that most trees keep format 1. */
const MOST_COUNTS = 250_000;
const MOST_COUNTS_PER_ROW = 16;

export function formatFor(nodes: number, classes: number, rows: number): Tree["format"] {
  return nodes * classes > Math.max(MOST_COUNTS, MOST_COUNTS_PER_ROW * rows) ? 2 : 1;
}

/** What a node's training rows weigh, and so what its counts add up to. */
export function weightOf({ weight, rows }: TreeNode): number {
  return weight ?? rows;
}

/** What leaves multiply each class's count by: the costs, times the `classWeights` of a tree from an earlier release. */
export function classFactors({
  classWeights,
  costs,
}: Pick<Tree, "classWeights" | "costs">): number[] | undefined {
  return classWeights?.map((weight, label) => weight * (costs?.[label] ?? 1)) ?? costs;
}

/** The position of the greatest weight. Of those that differ only by rounding, the first. */
export function heaviest(weights: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < weights.length; i++) if (weights[i] > weights[best] * (1 + 1e-12)) best = i;
  return best;
}

export function toTally(counts: readonly number[]): Tally {
  const tally: Tally = [];
  for (let label = 0; label < counts.length; label++)
    if (counts[label] > 0) tally.push([label, counts[label]]);
  return tally;
}

export function toCounts(tally: Tally, classCount: number): number[] {
  const counts = new Array<number>(classCount).fill(0);
  for (const [label, rows] of tally) counts[label] = rows;
  return counts;
}

export function addTallies(tallies: Tally[]): Tally {
  const sums = new Map<number, number>();
  for (const tally of tallies)
    for (const [label, rows] of tally) sums.set(label, (sums.get(label) ?? 0) + rows);
  return [...sums].sort(([a], [b]) => a - b);
}

/** The classes that a node holds, with the weight of each. */
export function tallyOf(tree: Tree, node: TreeNode): Tally {
  return node.tally ?? toTally(countsOf(tree, node));
}

/** Kept only for nodes with more rows than counts, which are the slow ones to add up. */
const summed = new WeakMap<TreeNode, number[]>();

/** What a node's training rows weigh in each of the tree's classes. */
export function countsOf(tree: Tree, node: TreeNode): readonly number[] {
  const known = tree.format === 2 ? summed.get(node) : (node.counts ?? []);
  if (known) return known;
  const counts = new Array<number>(tree.classes.length).fill(0);
  const below = [node];
  for (const { tally = [], children = [] } of below) {
    for (const [label, count] of tally) counts[label] += count;
    for (const child of children) below.push(tree.nodes[child]);
  }
  if (node.rows > counts.length) summed.set(node, counts);
  return counts;
}

/** The counts of one leaf that holds the rows of all these nodes, which must not overlap. */
export function countsOfAll(tree: Tree, nodes: TreeNode[]): Pick<TreeNode, "weight" | "counts" | "tally"> {
  const weighed = tree.weight === undefined ? {} : { weight: sum(nodes.map(weightOf)) };
  if (tree.task === "regression") return weighed;
  const tally = addTallies(nodes.map((node) => tallyOf(tree, node)));
  return {
    ...weighed,
    ...(tree.format === 2 ? { tally } : { counts: toCounts(tally, tree.classes.length) }),
  };
}

/** Programs read `node.counts` in any tree, so format 2 adds them up on demand. JSON and workers do not see them. */
export function withCounts(tree: Tree): Tree {
  if (tree.format === 1) return tree;
  function get(this: TreeNode): readonly number[] {
    return countsOf(tree, this);
  }
  const prototype = Object.defineProperty({}, "counts", { get });
  for (const node of tree.nodes) Object.setPrototypeOf(node, prototype);
  return tree;
}
