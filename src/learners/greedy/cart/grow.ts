import type { Dataset, Target } from "../../../table/dataset.ts";
import type { Criterion } from "../../core/criterion.ts";
import { Gini } from "../../core/gini.ts";
import { type GreedyNode, growGreedily } from "../../core/grow.ts";
import { SquaredError, unitOf } from "../../core/squared-error.ts";
import type { FitContext } from "../../learner.ts";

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
  const { maxDepth, minLeaf = 1, maxLeaves } = rules;
  return growGreedily(
    data,
    { criterion: cartCriterion(data.target, rules), maxDepth, minLeaf, maxLeaves },
    context,
  );
}

export function cartCriterion(target: Target, { classWeights, unit }: Partial<CartRules> = {}): Criterion {
  if (target.task === "classification") return new Gini(target, classWeights);
  return new SquaredError(target, unit ?? unitOf(target));
}
