import type { Dataset } from "../../table/dataset.ts";
import { featureLookup } from "../../tree/route.ts";
import { growCart } from "../cart/grow.ts";
import type { FitContext } from "../learner.ts";
import { columnTest, type SearchNode } from "../shared/local-search/node.ts";
import type { SizeLimits } from "../shared/options.ts";
import { collapseAlphas } from "../shared/pruning/cost-complexity.ts";

/** Gives a fresh copy of the CART tree, cut back to about the size that the penalty can pay for. */
export type CartStart = (maxDepth: number, penalty: number) => SearchNode;

/** A split that fixes one error lowers the Gini impurity of its rows by about this much. */
const GINI_PER_ERROR = 1.5;
/** Impurity is not the loss, so the tree outgrows a leaf budget by this factor, for the optimiser to cut back. */
const OVERGROWTH = 4;

export async function growCartStart(
  data: Dataset,
  deepest: number,
  { maxLeaves, minLeaf }: SizeLimits,
  context: FitContext,
): Promise<CartStart> {
  const rules = { maxDepth: Math.min(deepest, maxLeaves - 1), minLeaf, maxLeaves: OVERGROWTH * maxLeaves };
  const grown = await growCart(data, rules, context);
  const alphas = collapseAlphas(grown);
  const lookup = featureLookup(data.features);
  const alphaPerPenalty = (data.target.task === "regression" ? grown.cost : GINI_PER_ERROR) / data.rows;
  return (maxDepth, penalty) => {
    const root: SearchNode = { terms: 0 };
    const queue = [{ source: grown, node: root, depth: 0 }];
    for (const { source, node, depth } of queue) {
      const { split, children } = source;
      if (!split || !children || depth >= maxDepth) continue;
      if ((alphas.get(source) ?? 0) < penalty * alphaPerPenalty) continue;
      const [left, right] = children.map((source) => ({ source, node: { terms: 0 }, depth: depth + 1 }));
      node.fork = { test: columnTest(split, lookup), left: left.node, right: right.node };
      queue.push(left, right);
    }
    return root;
  };
}
