import { Pacer } from "../../../core/pacer.ts";
import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import type { Limits } from "../../core/constraints.ts";
import { Entropy } from "../../core/criteria/entropy.ts";
import { growDepthFirst } from "../../core/growth/builders.ts";
import { Grower, type OpenNode } from "../../core/growth/grower.ts";
import { makeLeaf, type Node, type NodeStats, preorder } from "../../core/node.ts";
import { stage } from "../../core/progress.ts";
import { pruneToLeaves } from "../../core/pruning/best-subtree.ts";
import type { SplitChooser } from "../../core/splitters/search.ts";
import { isRanked } from "../../core/weights.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { type ColumnGain, findCandidates, type Scoring } from "./gain.ts";
import { joinLikeLeaves } from "./join-leaves.ts";
import { EPSILON } from "./options.ts";
import { type PruningMethod, pruneByErrors } from "./prune.ts";
import { Sharing } from "./sharing.ts";

/** The choices in which C4.5 and C5.0 differ. */
export interface Variant extends Scoring {
  choose(candidates: ColumnGain[], data: Dataset<ClassTarget>, stats: NodeStats): Split | undefined;
  isPure(stats: NodeStats): boolean;
  /** Whether a subtree that makes these errors does enough better than its root alone. */
  gains(errors: number, stats: NodeStats): boolean;
  pruning?: PruningMethod;
  /** Whether a category's leaves that predict alike share a branch even with no leaf budget. */
  joinsLeaves?: boolean;
}

export async function growAndPrune(
  data: Dataset<ClassTarget>,
  limits: Limits,
  variant: Variant,
  context: FitContext,
): Promise<Grown> {
  const sharing = new Sharing(data, limits);
  const chooseSplit: SplitChooser = async (node) => {
    const { stats } = node;
    if (variant.isPure(stats) || stats.rows < 2 * variant.minBranch - EPSILON) return undefined;
    const split = variant.choose(await findCandidates(node, data, variant), data, stats);
    return split && { split };
  };
  const grower = new Grower(
    data,
    limits,
    {
      criterion: new Entropy(data.target),
      chooseSplit,
      divide: (split, cases) => sharing.divide(split, cases),
    },
    stage(context, 0, 0.9),
  );
  const grow = async (open?: OpenNode): Promise<Node> =>
    collapse(await growDepthFirst(grower, open), variant);

  const root = await grow();
  if (variant.pruning)
    await pruneByErrors(root, variant.pruning, { grower, sharing, grow }, new Pacer(context.signal));
  sharing.count(root);
  // Leaves that predict the same class may still differ in risk.
  const join = isRanked(data.target) ? undefined : joinLikeLeaves;
  if (limits.maxLeaves < Infinity) {
    // Joining frees leaves to be spent elsewhere, and cutting back can make more to join.
    join?.(root);
    pruneToLeaves(root, limits.maxLeaves, ({ stats }) => stats.loss);
  }
  if (limits.maxLeaves < Infinity || variant.joinsLeaves) join?.(root);
  context.onProgress?.({ done: 1 });
  return { root, keepsCuts: true };
}

/** Removes each subtree that fixes too few training errors. */
function collapse(root: Node, { gains }: Variant): Node {
  const finished: number[] = [];
  for (const node of preorder(root).reverse()) {
    const errors = node.children && finished.splice(-node.children.length).reduce((sum, each) => sum + each);
    const stays = errors !== undefined && gains(errors, node.stats);
    if (!stays) makeLeaf(node);
    finished.push(stays ? errors : node.stats.loss);
  }
  return root;
}
