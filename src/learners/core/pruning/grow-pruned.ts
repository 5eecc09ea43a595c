import type { Dataset, Target } from "../../../table/dataset.ts";
import type { Grown } from "../../define.ts";
import type { FitContext, MaxDepth } from "../../learner.ts";
import { stage } from "../progress.ts";
import { type FoldOptions, validationFolds } from "../validation.ts";
import { crossValidatePruning, type Grower, probeAlphas, smallestWithin } from "./choose-ccp-alpha.ts";
import { collapseAlphas, pruneAt } from "./cost-complexity.ts";

export interface Pruning {
  /** Whether to choose `alpha` by cross-validation. The depth `auto` asks for that too. */
  prune: boolean;
  maxDepth: MaxDepth;
  folds: FoldOptions;
  /** The smallest tree within this many of the best is taken. */
  standardErrors: number;
  /** The least `ccpAlpha` to prune at. */
  alpha?: number;
  /** The unit in which the grower counts a regression target. */
  unit?: number;
}

/** Grows a tree and cuts it back by cost-complexity, if asked to. What validation chose is reported as `alpha`. */
export async function growPruned<T extends Target>(
  data: Dataset<T>,
  grower: Grower<T>,
  { prune, maxDepth, standardErrors, alpha = 0, unit = 1, ...pruning }: Pruning,
  context: FitContext,
): Promise<Grown> {
  const { grow, measure, classWeights } = grower;
  const leastAlpha = alpha / unit / unit;
  if (!prune && maxDepth !== "auto") {
    const root = await grow(data, context);
    if (alpha > 0) pruneAt(collapseAlphas(root, measure), leastAlpha);
    return { root, classWeights };
  }
  const { folds, report } = validationFolds(data, pruning.folds);
  const grown = 1 / (folds.length + 1);
  const root = await grow(data, stage(context, 0, grown));
  const alphas = collapseAlphas(root, measure);
  const scores = await crossValidatePruning(
    data,
    folds,
    probeAlphas(alphas),
    grower,
    stage(context, grown, 1),
  );
  const ccpAlpha = Math.max(leastAlpha, smallestWithin(standardErrors, scores).alpha);
  pruneAt(alphas, ccpAlpha);
  // Trees are JSON, which has no infinity for the square of a huge target.
  const chosen = { alpha: Math.min(ccpAlpha * unit * unit, Number.MAX_VALUE) };
  return { root, classWeights, report: { chosen, ...report } };
}
