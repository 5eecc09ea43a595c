import type { Dataset } from "../../../table/dataset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import { featureLookup } from "../../../tree/route.ts";
import { preorder } from "../../core/node.ts";
import { asRanks, inLevels } from "../../core/ordered.ts";
import type { FitContext } from "../../learner.ts";
import { axisStep } from "../axis/axis-step.ts";
import { PASSES } from "../options.ts";
import { copyTree } from "../start.ts";
import { Optimiser } from "./optimiser.ts";

/**
 * TAO on a branch that a person has shaped. It keeps the locked splits and the labels set by hand, and splits of
 * more than two ways, which it has no step for. `data` holds the rows that reach the branch.
 */
export async function optimiseAroundLocks(
  top: Draft,
  data: Dataset,
  minLeaf: number,
  context: FitContext,
): Promise<Draft> {
  const root = copyTree(top, (draft) => draft);
  const leaves = preorder(root).some(({ linear }) => linear) ? "linear" : "constant";
  const optimiser = new Optimiser(data, [axisStep(asRanks(data))], { maxLeaves: Infinity, minLeaf, leaves });
  await optimiser.optimise(root, 0, PASSES.default, context);

  const lookup = featureLookup(data.features);
  for (const node of preorder(root))
    if (node.split?.kind === "threshold") node.split = inLevels(node.split, lookup(node.split.column).schema);
  return root;
}
