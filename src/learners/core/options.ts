import type { ClassTarget } from "../../table/dataset.ts";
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

export const MAX_LEAVES = {
  name: "maxLeaves",
  label: "Most leaves",
  description: "The most leaves, and so rules, that a tree may have.",
  type: "number",
  default: Infinity,
  min: 1,
  integer: true,
} as const satisfies OptionSpec;

/** These bind every learner, as depth does, whether or not it lists them. */
export const SIZE_LIMITS = [MAX_LEAVES, MIN_LEAF] as const;

export type SizeLimits = Record<(typeof SIZE_LIMITS)[number]["name"], number>;

export const PRUNE = {
  name: "prune",
  label: "Prune",
  description: "Cut back to the smallest tree that cross-validates about as well as the best.",
  type: "boolean",
  default: false,
} as const satisfies OptionSpec;

export const BALANCED = {
  name: "balanced",
  label: "Balance classes",
  description: "Weigh rows so that a rare class counts for as much as a common one.",
  type: "boolean",
  default: false,
} as const satisfies OptionSpec;

/** What a row of each class weighs when every class present weighs the same. The mean row weighs 1. */
export function balancedWeights({ labels, classes }: ClassTarget): number[] {
  const counts = classes.map(() => 0);
  for (let row = 0; row < labels.length; row++) counts[labels[row]]++;
  const present = counts.filter((count) => count > 0).length;
  return counts.map((count) => (count === 0 ? 1 : labels.length / (present * count)));
}

/** The deepest that a tree may grow. */
export function depthLimit(maxDepth: MaxDepth): number {
  return typeof maxDepth === "number" ? maxDepth : Infinity;
}
