import { defineLearner } from "./define.ts";
import type { Learner } from "./learner.ts";

/** What a tree has to beat. It is a tree of one leaf, so that it is scored as the others are. */
export const BASELINE: Learner = defineLearner({
  id: "baseline",
  label: "Baseline",
  description: "Always guesses the commonest class, or the mean.",
  advice: "To see what a tree adds.",
  family: "greedy",
  keepsDirections: true,
  tasks: ["classification", "regression"],
  options: [],
  grow: async () => ({ root: {} }),
});
