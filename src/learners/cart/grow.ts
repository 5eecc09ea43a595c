import type { Dataset } from "../../table/dataset.ts";
import type { FitContext } from "../learner.ts";
import { Gini } from "../shared/gini.ts";
import { type GreedyNode, growGreedily } from "../shared/grow.ts";
import { SquaredError, unitOf } from "../shared/squared-error.ts";

export interface CartRules {
  /** May be infinite. */
  maxDepth: number;
  minLeaf?: number;
  maxLeaves?: number;
  classWeights?: readonly number[];
  /** Regression costs are counted in this unit, squared. The default suits the target's size. */
  unit?: number;
}

/** An unpruned binary tree, by Gini impurity or squared error (Breiman, Friedman, Olshen and Stone 1984). */
export function growCart(data: Dataset, rules: CartRules, context: FitContext = {}): Promise<GreedyNode> {
  const { maxDepth, minLeaf = 1, maxLeaves, classWeights, unit } = rules;
  const { target } = data;
  const criterion =
    target.task === "classification"
      ? new Gini(target, classWeights)
      : new SquaredError(target, unit ?? unitOf(target));
  return growGreedily(data, { criterion, maxDepth, minLeaf, maxLeaves }, context);
}
