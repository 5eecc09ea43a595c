// Leaves are flagged whole, and a small tree's are large: its riskiest alone may hold more rows than can be flagged.

import { greatest } from "d3-array";
import { sum } from "../../core/sum.ts";
import { isCut, offerCut, type Sweep } from "../../learners/core/criteria/criterion.ts";
import { Gini } from "../../learners/core/criteria/gini.ts";
import { withBounds } from "../../learners/core/monotone/bounds.ts";
import { rowsByNode } from "../../learners/core/monotone/branches.ts";
import { makeLeaf } from "../../learners/core/node.ts";
import { depthLimit } from "../../learners/core/options.ts";
import { bestByColumn } from "../../learners/core/rivals.ts";
import type { FitContext, FitOptions } from "../../learners/learner.ts";
import { allRows, type ClassTarget, type Dataset } from "../../table/dataset.ts";
import { countClasses, draftsOf } from "../../tree/assemble.ts";
import { weightOf } from "../../tree/counts.ts";
import { isFlagged, rankingOf, rateOf } from "../../tree/rates.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import { lineageOf } from "../../tree/shape.ts";
import type { Split, Tree, TreeNode } from "../../tree/tree.ts";

/** A tree that leaves less of its share unused than this is left as its learner grew it. */
const MOST_UNUSED = 0.25;

/**
 * The split that best spends what a tree leaves unused of its share to flag, if that catches more. It divides the
 * riskiest leaf that did not fit, or where the tree may grow no larger, replaces the split that made that leaf.
 * The positive class is label 1 of `data`.
 */
export async function fillShare(
  tree: Tree,
  data: Dataset<ClassTarget>,
  { maxDepth, maxLeaves = Infinity, minLeaf = 1 }: FitOptions,
  context: FitContext,
): Promise<{ node: number; split: Split } | undefined> {
  const { flagShare, positive = "" } = rankingOf(tree) ?? {};
  const { nodes } = tree;
  if (flagShare === undefined || nodes.length === 1) return undefined;
  const leaves = nodes.filter(({ split }) => !split);
  const flaggedOf = (some: TreeNode[]): TreeNode[] => some.filter((leaf) => isFlagged(tree, leaf));
  const allowed = flagShare * weightOf(nodes[0]);
  const unused = allowed - sum(flaggedOf(leaves).map(weightOf));
  const riskOf = (leaf: TreeNode): number => rateOf(tree, leaf, positive);
  const next = greatest(leaves, (leaf) => (isFlagged(tree, leaf) ? -1 : riskOf(leaf)));
  if (!next || riskOf(next) === 0 || unused <= MOST_UNUSED * allowed) return undefined;

  const lineage = lineageOf(tree, nodes.indexOf(next));
  const hasRoom = lineage.length <= depthLimit(maxDepth) && leaves.length < maxLeaves;
  const node = lineage[lineage.length - (hasRoom ? 1 : 2)];
  const below = nodes[node].children?.map((child) => nodes[child]) ?? [];
  if (below.some(({ split }) => split)) return undefined;

  const target = { ...data.target, costs: undefined };
  const drafts = draftsOf(tree);
  makeLeaf(drafts[node]);
  const rows = rowsByNode(drafts[0], withBounds({ ...data, target }))(drafts[node]);
  const room = unused + sum(flaggedOf(below).map(weightOf));
  const criterion = new Catch(rows.target, room / weightOf(nodes[node]));
  const lookup = featureLookup(rows.features);
  const caughtBy = (split: Split): number => {
    const sides = partitionRows(allRows(rows.rows), routerFor(split, lookup), 2);
    const [first, second] = sides.map((side) => countClasses(rows.target, side));
    return catchOf(first, second, room);
  };
  const split = greatest(await bestByColumn(rows, { criterion, minLeaf }, context), caughtBy);
  const caught = sum(flaggedOf(below).map((leaf) => riskOf(leaf) * weightOf(leaf)));
  return split && caughtBy(split) > caught ? { node, split } : undefined;
}

/** The positives on the riskier of two sides, if it weighs no more than `room`. A side is [others, positives]. */
function catchOf(first: ArrayLike<number>, second: ArrayLike<number>, room: number): number {
  const lead = first[1] * second[0] - second[1] * first[0];
  const riskier = lead > 0 ? first : second;
  return lead !== 0 && sum(riskier) <= room ? riskier[1] : 0;
}

/** Scores a division by `catchOf`, with room for a share of the node's weight. */
class Catch extends Gini {
  readonly #share: number;

  constructor(target: ClassTarget, share: number) {
    super(target);
    this.#share = share;
  }

  override score(): number {
    const { left, totals, total } = this;
    return catchOf(left, [totals[0] - left[0], totals[1] - left[1]], this.#share * total.weight);
  }

  /** The score jumps where a side starts to fit, so no cut can be skipped. */
  override sweep(sweep: Sweep): void {
    const { labels, weights, left } = this;
    for (let cut = 1; cut <= sweep.last; cut++) {
      const row = sweep.order[cut - 1];
      const weight = weights ? weights[row] : 1;
      left[labels[row]] += weight;
      this.leftWeight += weight;
      if (isCut(sweep, cut)) offerCut(sweep, cut, this.score(), this.leftWeight);
    }
  }
}
