import { defineLearner } from "../define.ts";
import { BALANCED, balancedWeights, depthLimit, MIN_LEAF } from "../shared/options.ts";
import { stage } from "../shared/progress.ts";
import { unitOf } from "../shared/squared-error.ts";
import { validationFolds } from "../shared/validation.ts";
import { crossValidatePruning, probeAlphas, withinOneError } from "./choose-ccp-alpha.ts";
import { collapseAlphas, pruneAt } from "./cost-complexity.ts";
import { growCart } from "./grow.ts";

const FOLDS = 10;

export const cart = defineLearner({
  id: "cart",
  label: "CART",
  description: "Takes the split that most lowers Gini impurity or squared error, one node at a time.",
  family: "greedy",
  tasks: ["classification", "regression"],
  options: [
    MIN_LEAF,
    BALANCED,
    {
      name: "prune",
      label: "Prune",
      description:
        "Cut back to the smallest tree that cross-validates within one standard error of the best.",
      type: "boolean",
      default: false,
    },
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
  async grow(data, { maxDepth, minLeaf, maxLeaves, balanced, prune, alpha, seed }, context) {
    const { target } = data;
    const classWeights = balanced && target.task === "classification" ? balancedWeights(target) : undefined;
    const unit = target.task === "regression" ? unitOf(target) : 1;
    const rules = { maxDepth: depthLimit(maxDepth), minLeaf, maxLeaves, classWeights, unit };
    const validates = prune || maxDepth === "auto";
    const { folds, report } = validates ? validationFolds(data, { count: FOLDS, seed }) : { folds: [] };
    const grown = 1 / (folds.length + 1);

    const root = await growCart(data, rules, stage(context, 0, grown));
    if (alpha === 0 && !validates) return { root, classWeights };
    const alphas = collapseAlphas(root);
    const leastAlpha = alpha / unit / unit;
    if (!validates) {
      pruneAt(alphas, leastAlpha);
      return { root, classWeights };
    }
    const scores = await crossValidatePruning(
      data,
      folds,
      probeAlphas(alphas),
      rules,
      stage(context, grown, 1),
    );
    const ccpAlpha = Math.max(leastAlpha, withinOneError(scores).alpha);
    pruneAt(alphas, ccpAlpha);
    // Trees are JSON, which has no infinity for the square of a huge target.
    const chosen = { alpha: Math.min(ccpAlpha * unit * unit, Number.MAX_VALUE) };
    return { root, classWeights, report: { chosen, ...report } };
  },
});
