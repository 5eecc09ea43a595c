import type { LearnerInfo, OptionSpec } from "../learner.ts";

export const PENALTY = {
  name: "penalty",
  label: "Penalty per term",
  description:
    "What a split pays for each column or level that it weighs, in training errors. For regression the unit is the target's variance.",
  type: "number",
  default: 0,
  min: 0,
  max: 1e9,
} as const satisfies OptionSpec;

export const RESTARTS = {
  name: "restarts",
  label: "Random starts",
  description: "How many times to search again from a random start.",
  type: "number",
  default: 1,
  min: 0,
  max: 100,
  integer: true,
} as const satisfies OptionSpec;

export const PASSES = {
  name: "passes",
  label: "Most passes",
  description: "How many times each node may be optimised. It stops sooner once a pass gains nothing.",
  type: "number",
  default: 30,
  min: 1,
  integer: true,
} as const satisfies OptionSpec;

export const LEAVES = {
  name: "leaves",
  label: "Leaves",
  description: "For regression, whether a leaf predicts one number or by a sparse linear model.",
  type: "choice",
  default: "constant",
  choices: ["constant", "linear"],
} as const satisfies OptionSpec;

/** The choice among `learners`, of which CART is the default. */
export function startOption(
  learners: readonly LearnerInfo[],
): OptionSpec & { name: "start"; type: "choice" } {
  return {
    name: "start",
    label: "Start from",
    description: "The learner whose tree is improved.",
    type: "choice",
    default: "cart",
    choices: learners.map(({ id }) => id),
    labels: learners.map(({ label }) => label),
    needModel: learners.filter(({ needsModel }) => needsModel).map(({ id }) => id),
  };
}
