import { depthLimit } from "../learners/core/options.ts";
import type { MaxDepth } from "../learners/learner.ts";
import { LEARNERS } from "../learners/registry.ts";
import type { Tree } from "../tree/tree.ts";

/** What an exact search proved its tree the best for, in a few words. `report.search.searched` has the whole of it. */
export function optimalFor({ learner, options, costs, weight }: Tree): string {
  const { maxDepth, maxLeaves, minLeaf = 1, lambda } = options;
  const loss = costs ? "cost" : weight === undefined ? "errors" : "weighted errors";
  const depth = Math.min(
    depthLimit(maxDepth as MaxDepth),
    LEARNERS.find(({ id }) => id === learner)?.exact?.depth ?? Infinity,
  );
  const limits = maxLeaves === undefined && minLeaf === 1 ? "" : ", within the size limits";
  return `training ${loss}${lambda ? " + leaf penalty" : ""} at depth ${depth}${limits}`;
}
