import type { OptionSpec } from "../learner.ts";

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
