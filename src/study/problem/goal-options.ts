import type { OpenProblem } from "./settings.ts";

/** What a classifier is for. */
export type GoalOptions = Pick<OpenProblem, "goal" | "costs" | "positive" | "minRecall" | "flagShare">;

/** Spread over settings, this clears the goal, however it was stated. */
export const NO_GOAL = { goal: undefined, costs: undefined, minRecall: undefined, flagShare: undefined };

export function statesGoal({ goal, costs, minRecall, flagShare }: GoalOptions): boolean {
  return (goal ?? costs ?? minRecall ?? flagShare) !== undefined;
}

/** A recall to reach and a share to flag are two ways to cut a ranking. */
export function ranks({ goal, minRecall, flagShare }: GoalOptions): boolean {
  return goal === "ranking" || (minRecall ?? flagShare) !== undefined;
}
