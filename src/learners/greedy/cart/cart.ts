import { MIN_LEAF, PRUNE } from "../../core/options.ts";
import { growPruned } from "../../core/pruning/grow-pruned.ts";
import { defineLearner } from "../../define.ts";

/** Breiman, Friedman, Olshen and Stone (1984). Its rules are the core's defaults. */
export const cart = defineLearner({
  id: "cart",
  label: "CART",
  description: "Takes the split that most lowers Gini impurity or squared error, one node at a time.",
  advice: "The usual first choice, and the tree that scikit-learn grows.",
  family: "greedy",
  keepsDirections: true,
  tasks: ["classification", "regression"],
  options: [
    MIN_LEAF,
    PRUNE,
    {
      name: "alpha",
      label: "Complexity penalty",
      description:
        "Prune splits that lower impurity by no more than this for each leaf, as scikit-learn's ccp_alpha.",
      type: "number",
      default: 0,
      min: 0,
    },
  ],
  grow: (data, options, context) =>
    growPruned(data, options, { measure: "impurity", folds: { count: 10 }, standardErrors: 1 }, context),
});
