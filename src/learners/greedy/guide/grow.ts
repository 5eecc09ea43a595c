import type { Dataset, Target } from "../../../table/dataset.ts";
import { growGreedily } from "../../core/grow.ts";
import { depthLimit } from "../../core/options.ts";
import { growPruned } from "../../core/pruning/grow-pruned.ts";
import type { SplitChooser } from "../../core/search.ts";
import { unitOf } from "../../core/squared-error.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { cartCriterion } from "../cart/grow.ts";
import { chooserByTests } from "./choose.ts";

export interface Options extends CommonOptions {
  prune: boolean;
}

/** A tree in the style of GUIDE (Loh 2002, 2009), pruned on request by ten folds and half a standard error. */
export function grow<T extends Target>(
  data: Dataset<T>,
  { maxDepth, minLeaf, maxLeaves, prune, seed }: Options,
  context: FitContext,
  chooserFor: (data: Dataset<T>) => SplitChooser = chooserByTests,
): Promise<Grown> {
  const unit = data.target.task === "regression" ? unitOf(data.target) : 1;
  const rules = { maxDepth: depthLimit(maxDepth), minLeaf, maxLeaves };
  return growPruned(
    data,
    {
      grow: (rows, part) =>
        growGreedily(
          rows,
          { ...rules, criterion: cartCriterion(rows.target, { unit }), chooseSplit: chooserFor(rows) },
          part,
        ),
      measure: "risk",
    },
    { prune, maxDepth, unit, folds: { count: 10, seed }, standardErrors: 0.5 },
    context,
  );
}
