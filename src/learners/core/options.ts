import type { MaxDepth, OptionSpec } from "../learner.ts";

export const MIN_LEAF = {
  name: "minLeaf",
  label: "Smallest leaf",
  description: "The fewest training rows that a leaf may hold.",
  type: "number",
  default: 1,
  min: 1,
  integer: true,
} as const satisfies OptionSpec;

export const PRUNE = {
  name: "prune",
  label: "Prune",
  description: "Cut back to the smallest tree that cross-validates about as well as the best.",
  type: "boolean",
  default: false,
} as const satisfies OptionSpec;

/** The deepest that a tree may grow. */
export function depthLimit(maxDepth: MaxDepth): number {
  return typeof maxDepth === "number" ? maxDepth : Infinity;
}
