import { BALANCED, balancedWeights, depthLimit, MIN_LEAF, PRUNE } from "../../core/options.ts";
import { growPruned } from "../../core/pruning/grow-pruned.ts";
import { unitOf } from "../../core/squared-error.ts";
import { defineLearner } from "../../define.ts";
import { growCart } from "./grow.ts";

export const cart = defineLearner({
  id: "cart",
  label: "CART",
  description: "Takes the split that most lowers Gini impurity or squared error, one node at a time.",
  advice: "The usual first choice, and the tree that scikit-learn grows.",
  family: "greedy",
  tasks: ["classification", "regression"],
  options: [
    MIN_LEAF,
    BALANCED,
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
  grow(data, { maxDepth, minLeaf, maxLeaves, balanced, prune, alpha, seed }, context) {
    const { target } = data;
    const classWeights = balanced && target.task === "classification" ? balancedWeights(target) : undefined;
    const unit = target.task === "regression" ? unitOf(target) : 1;
    const rules = { maxDepth: depthLimit(maxDepth), minLeaf, maxLeaves, classWeights, unit };
    return growPruned(
      data,
      { grow: (rows, part) => growCart(rows, rules, part), measure: "cost", classWeights },
      { prune, maxDepth, alpha, unit, folds: { count: 10, seed }, standardErrors: 1 },
      context,
    );
  },
});
