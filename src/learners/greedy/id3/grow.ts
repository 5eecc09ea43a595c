import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import { allowsLeaf } from "../../core/constraints.ts";
import { Entropy } from "../../core/criteria/entropy.ts";
import { growGreedily } from "../../core/growth/builders.ts";
import { bestSubset, isInBounds, MISSING, sumLevels } from "../../core/splitters/best-subset.ts";
import type { Splitter } from "../../core/splitters/search.ts";
import { categorySplit, UNDECIDED } from "../../core/splitters/splits.ts";
import { growAtDepth } from "../../core/tuning/auto-depth.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";

export function grow(
  data: Dataset<ClassTarget>,
  options: CommonOptions & { multiway: boolean },
  context: FitContext,
): Promise<Grown> {
  const splitCategory = options.multiway ? branchPerLevel : undefined;
  return growAtDepth(data, options, context, async (rows, maxDepth, part) => {
    const rules = { criterion: new Entropy(rows.target), splitCategory };
    return { root: await growGreedily(rows, { ...options, maxDepth }, rules, part) };
  });
}

/**
 * Quinlan's split (1986): a branch for each level at the node. Rows whose level is missing join the branch
 * that they suit best. Where the leaf budget cannot pay for so many, or one would go against a direction,
 * the levels are split in two.
 */
const branchPerLevel: Splitter = (node, feature, order, floor) => {
  const { criterion, constraints, mostChildren } = node;
  const present = sumLevels(node, feature, order);
  const levels = present.filter((level) => level.code !== MISSING);
  const fits =
    levels.length <= mostChildren &&
    present.every((_, own) => isInBounds(node, present, (place) => place === own));
  if (levels.length <= 1 || !fits) return bestSubset(node, feature, order, floor);
  if (!levels.every((level) => allowsLeaf(constraints, level.rows))) return undefined;

  const scores = levels.map((level) => criterion.scoreOf(level));
  let score = scores.reduce((sum, branch) => sum + branch);
  let missing = UNDECIDED;
  const missingLevel = present.at(levels.length);
  if (missingLevel) {
    let bestChange = -Infinity;
    criterion.reset();
    criterion.move(missingLevel);
    for (const [branch, level] of levels.entries()) {
      criterion.move(level);
      const change = criterion.leftScore() - scores[branch];
      criterion.move(level, -1);
      if (change <= bestChange + criterion.tolerance) continue;
      bestChange = change;
      missing = branch;
    }
    score += bestChange;
  }
  if (score <= floor + criterion.tolerance) return undefined;
  const groups = levels.map((level) => [level.code]);
  return { score, split: categorySplit(feature, groups, missing) };
};
