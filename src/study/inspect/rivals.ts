import type { Criterion } from "../../learners/core/criteria/criterion.ts";
import { Entropy } from "../../learners/core/criteria/entropy.ts";
import { isLopsided } from "../../learners/core/error-unit.ts";
import { defaultCriterion } from "../../learners/core/growth/grower.ts";
import { bestByColumn, impurityAfter } from "../../learners/core/rivals.ts";
import type { FitContext } from "../../learners/learner.ts";
import { LEARNERS } from "../../learners/registry.ts";
import type { Target } from "../../table/dataset.ts";
import { isSameSubject } from "../../tree/edit.ts";
import type { Split, Tree } from "../../tree/tree.ts";
import { editContextOf } from "../edit/context.ts";
import type { Prepared } from "../problem/problem.ts";

/** The splits that compete for one node. */
export interface Rivals {
  measure: "gini" | "entropy" | "variance";
  /**
   * Each column's best split, and the node's own, by falling gain: the drop in Gini impurity, in bits of entropy,
   * or as a share of the node's variance.
   */
  splits: { split: Split; gain: number; isOwn: boolean }[];
}

/** Gains that differ by less than this share of the impurity are tied. */
const TIE = 1e-9;

export async function findRivals(
  prepared: Prepared,
  { tree, node }: { tree: Tree; node: number },
  context: FitContext,
): Promise<Rivals> {
  const { minLeaf, dataAt } = editContextOf(prepared, tree);
  const data = dataAt(node);
  const { measure, criterion } = criterionOf(tree, data.target);
  if (data.rows === 0) return { measure, splits: [] };
  const impurity = impurityAfter(undefined, data, criterion);
  const gainOf = (split: Split): number => Math.max(0, impurity - impurityAfter(split, data, criterion));
  const best = await bestByColumn(data, { criterion, minLeaf }, context);
  let splits = best
    .map((split) => ({ split, gain: gainOf(split), isOwn: false }))
    .sort((a, b) => b.gain - a.gain);
  const own = tree.nodes[node].split;
  if (own) {
    const gain = gainOf(own);
    // It goes before those that it ties with, and stands in for its own column's.
    const better = splits.filter((rival) => rival.gain > gain + TIE * impurity);
    const rest = splits
      .slice(better.length)
      .filter((rival) => !isSameSubject(own, rival.split) || rival.gain < gain - TIE * impurity);
    splits = [...better, { split: own, gain, isOwn: true }, ...rest];
  }
  const unit = measure === "variance" ? impurity || 1 : 1;
  return { measure, splits: splits.map((rival) => ({ ...rival, gain: rival.gain / unit })) };
}

/** The impurity that the tree's learner goes by, or else CART's. */
export function criterionOf(
  tree: Tree,
  target: Target,
): { measure: Rivals["measure"]; criterion: Criterion } {
  if (target.task === "regression") return { measure: "variance", criterion: defaultCriterion(target) };
  const learner = LEARNERS.find(({ id }) => id === (tree.options.startedFrom ?? tree.learner));
  return learner?.usesEntropy || isLopsided(target)
    ? { measure: "entropy", criterion: new Entropy(target) }
    : { measure: "gini", criterion: defaultCriterion(target) };
}
