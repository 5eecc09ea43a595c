// The builders, which decide the order in which a tree's nodes are split.
import type { Dataset } from "../../../table/dataset.ts";
import type { FitContext } from "../../learner.ts";
import { firstIndexWhere } from "../bisect.ts";
import type { Limits } from "../constraints.ts";
import { RELATIVE_TOLERANCE } from "../criteria/criterion.ts";
import { makeLeaf, type Node } from "../node.ts";
import { type Branching, Grower, type GrowthRules, type OpenNode } from "./grower.ts";

/**
 * Top-down induction: unless the rules choose otherwise, each node takes the split that its criterion scores highest.
 * As in scikit-learn, a split that gains nothing is still taken, since it may open the way to ones that do.
 */
export function growGreedily(
  data: Dataset,
  limits: Limits,
  rules: GrowthRules,
  context: FitContext,
): Promise<Node> {
  const grower = new Grower(data, limits, rules, context);
  return limits.maxLeaves === Infinity ? growDepthFirst(grower) : growBestFirst(grower);
}

/** The tree may have more leaves than the limit, but no split that a tree of so many could not reach. */
export async function growDepthFirst(grower: Grower, root = grower.open()): Promise<Node> {
  const stack = [root];
  for (let open = stack.pop(); open; open = stack.pop()) {
    const branching = grower.enter(open) && (await grower.search(open));
    if (!branching) continue;
    grower.branch(branching);
    const { children } = branching;
    // Children that overlap keep their parent's sorted rows alive, so the largest is left for last.
    if (children.some(({ fractions }) => fractions)) children.sort((a, b) => b.rows.length - a.rows.length);
    for (const child of children) stack.push(child);
  }
  return root.node;
}

interface RankedBranching extends Branching {
  /** The impurity that the split removes, for each leaf that it adds. */
  gain: number;
  isIdle: boolean;
}

/**
 * Spends a budget of leaves on whichever split gains most, as scikit-learn's `max_leaf_nodes` does.
 * An idle split stays only if it leads to another. If not, its leaves go back into the budget.
 */
async function growBestFirst(grower: Grower): Promise<Node> {
  const { weights } = grower.data.target;
  const lightest = weights?.reduce((least, weight) => Math.min(least, weight));
  /** A heavier row stands for several. */
  const isOneRow = ({ rows }: OpenNode): boolean => rows.length === 1 && weights?.[rows[0]] === lightest;
  let spare = grower.limits.maxLeaves - 1;
  /** By ascending gain. Of equal ones, the oldest is last. */
  let candidates: RankedBranching[] = [];
  const idle: Node[] = [];

  async function consider(open: OpenNode): Promise<void> {
    // With no leaf to spare, a node may still get one that an idle split gives back.
    const branching = grower.enter(open) && (await grower.search(open, Math.max(2, spare + 1)));
    if (!branching) return;
    const { children } = branching;
    const { impurity } = open.node.stats;
    const stats = children.map(({ rows }) => grower.criterion.enter(rows));
    const gain = stats.reduce((gain, child) => gain - child.impurity, impurity) / (children.length - 1);
    const isIdle =
      children.some(isOneRow) && stats.every(({ prediction }) => prediction === stats[0].prediction);
    const tied = gain - RELATIVE_TOLERANCE * impurity;
    const place = firstIndexWhere(candidates.length, (index) => candidates[index].gain >= tied);
    candidates.splice(place, 0, { ...branching, gain, isIdle });
  }

  async function accept(candidate: RankedBranching): Promise<void> {
    const { parent, children, isIdle } = candidate;
    grower.branch(candidate);
    spare -= children.length - 1;
    parent.node.isIdle = isIdle;
    if (isIdle) idle.push(parent.node);
    for (const child of children) await consider(child);
  }

  function refund(node: Node): void {
    const { children = [] } = node;
    spare += children.length - 1;
    candidates = candidates.filter(({ parent }) => !children.includes(parent.node));
    makeLeaf(node);
  }

  const root = grower.open();
  await consider(root);
  while (spare > 0 && candidates.length > 0) {
    const [best] = candidates.splice(-1);
    if (best.children.length - 1 <= spare) await accept(best);
    else await consider(best.parent);
    if (spare > 0 && candidates.length > 0) continue;
    for (const node of idle.splice(0).reverse()) if (wastesLeaf(node)) refund(node);
  }
  return root.node;
}

/** Whether the node's split is idle, and leads to no other. */
export function wastesLeaf({ isIdle = false, children = [] }: Node): boolean {
  return isIdle && children.every((child) => !child.split);
}
