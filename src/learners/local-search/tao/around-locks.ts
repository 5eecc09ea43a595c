import type { Dataset } from "../../../table/dataset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import { featureLookup } from "../../../tree/route.ts";
import { type Node, newNode, preorder } from "../../core/node.ts";
import { asRanks, inLevels } from "../../core/ordered.ts";
import type { FitContext } from "../../learner.ts";
import { axisStep } from "../axis/axis-step.ts";
import { PASSES } from "../options.ts";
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
  const root: Node = { ...newNode(), ...top, children: undefined };
  const queue = [{ draft: top, node: root }];
  for (const { draft, node } of queue) {
    const below = draft.children?.map((child) => ({
      draft: child,
      node: { ...newNode(), ...child, children: undefined },
    }));
    node.children = below?.map((child) => child.node);
    queue.push(...(below ?? []));
  }
  const leaves = queue.some(({ draft }) => draft.linear) ? "linear" : "constant";
  const optimiser = new Optimiser(data, [axisStep(asRanks(data))], { maxLeaves: Infinity, minLeaf, leaves });
  await optimiser.optimise(root, 0, PASSES.default, context);

  const lookup = featureLookup(data.features);
  for (const node of preorder(root))
    if (node.split?.kind === "threshold") node.split = inLevels(node.split, lookup(node.split.column).schema);
  return root;
}
