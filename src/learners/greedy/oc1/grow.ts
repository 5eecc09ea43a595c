import { seededRandom } from "../../../core/random.ts";
import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import { growGreedily } from "../../core/grow.ts";
import { depthLimit } from "../../core/options.ts";
import { growPruned } from "../../core/pruning/grow-pruned.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { type Effort, hyperplaneChooser } from "./hyperplane.ts";
import { Twoing } from "./twoing.ts";

interface Options extends CommonOptions, Effort {
  prune: boolean;
}

/** OC1 (Murthy, Kasif and Salzberg 1994). */
export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  const { maxDepth, minLeaf, maxLeaves, prune, seed } = options;
  const rules = { maxDepth: depthLimit(maxDepth), minLeaf, maxLeaves };
  return growPruned(
    data,
    {
      grow(rows, part) {
        const chooseSplit = hyperplaneChooser(rows, options, seededRandom(seed));
        return growGreedily(rows, { ...rules, criterion: new Twoing(rows.target), chooseSplit }, part);
      },
      measure: "risk",
    },
    { prune, maxDepth, folds: { count: 5, seed, enoughHeldOut: 1000 }, standardErrors: 0 },
    context,
  );
}
