import type { OptionSpec } from "../../learner.ts";

/** J48 treats weights and gains that are this close as equal. Ties decide many of its choices. */
export const EPSILON = 1e-6;

export const CONFIDENCE = {
  name: "confidence",
  label: "Pruning confidence",
  description: "Lower values prune harder (J48's -C, C5.0's CF).",
  type: "number",
  default: 0.25,
  min: 0.001,
  max: 0.5,
} as const satisfies OptionSpec;

export const MIN_BRANCH = {
  name: "minBranch",
  label: "Smallest branch",
  description: "A split needs two branches with at least this many rows (J48's -M, C5.0's minCases).",
  type: "number",
  default: 2,
  min: 1,
  integer: true,
} as const satisfies OptionSpec;
