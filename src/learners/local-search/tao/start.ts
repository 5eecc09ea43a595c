import { allRows, type Dataset } from "../../../table/dataset.ts";
import { draftsOf } from "../../../tree/assemble.ts";
import { errorUnit } from "../../core/error-unit.ts";
import { growGreedily } from "../../core/growth/builders.ts";
import { Partitioner } from "../../core/growth/partitioner.ts";
import type { Node } from "../../core/node.ts";
import { collapseAlphas } from "../../core/pruning/cost-complexity.ts";
import type { CommonOptions } from "../../define.ts";
import { cart } from "../../greedy/cart/cart.ts";
import type { FitContext, FitOptions, Learner } from "../../learner.ts";
import { copyTree, dropSmallBranches, inTwo } from "../start.ts";

/** Gives a fresh copy of a learner's tree, cut back to a depth, and CART's to about what the penalty can pay for. */
export type Start = (maxDepth: number, penalty: number) => Node;

/** A split that fixes one error lowers the Gini impurity of its rows by about this much. */
const GINI_PER_ERROR = 1.5;
/** Impurity is not the loss, so the tree outgrows a leaf budget by this factor, for the optimiser to cut back. */
const OVERGROWTH = 4;

/** CART's tree goes down to `deepest`. Any other is the one that its learner gives with these options. */
export function growStart(
  learner: Learner,
  data: Dataset,
  deepest: number,
  options: CommonOptions,
  context: FitContext,
): Promise<Start> {
  return learner === cart
    ? cartStart(data, deepest, options, context)
    : fittedStart(learner, data, options, context);
}

async function cartStart(
  data: Dataset,
  deepest: number,
  { maxLeaves, minLeaf }: CommonOptions,
  context: FitContext,
): Promise<Start> {
  const limits = { maxDepth: Math.min(deepest, maxLeaves - 1), minLeaf, maxLeaves: OVERGROWTH * maxLeaves };
  const grown = await growGreedily(data, limits, {}, context);
  const alphas = collapseAlphas(grown);
  const { target, rows } = data;
  const alphaPerPenalty =
    (target.task === "regression" ? grown.stats.impurity / rows : GINI_PER_ERROR * errorUnit(target)) / rows;
  return (maxDepth, penalty) =>
    copyTree(grown, (node, depth) =>
      depth < maxDepth && (alphas.get(node) ?? 0) >= penalty * alphaPerPenalty ? inTwo(node) : {},
    );
}

async function fittedStart(
  learner: Learner,
  data: Dataset,
  { maxDepth, seed, maxLeaves, minLeaf }: CommonOptions,
  context: FitContext,
): Promise<Start> {
  const options: FitOptions = { maxDepth, seed, minLeaf, ...(maxLeaves < Infinity && { maxLeaves }) };
  // A start need not be proved the best, so an exact search keeps to its budget.
  for (const spec of learner.options)
    if (spec.type === "number") options[spec.name] ??= spec.defaultInComparison;
  const [top] = draftsOf(await learner.fit(data, options, { ...context, explain: false }));
  const partitioner = new Partitioner(data);
  return (deepest) => {
    const root = copyTree(top, (draft, depth) => (depth < deepest ? inTwo(draft) : {}));
    dropSmallBranches(root, allRows(data.rows), { minLeaf }, partitioner);
    return root;
  };
}
