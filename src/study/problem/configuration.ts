import type { Sampling } from "../../learners/ensemble.ts";
import {
  DEFAULT_FIT_OPTIONS,
  type FitOptions,
  type LearnerInfo,
  type MaxDepth,
  type OptionSpec,
  type OptionValue,
} from "../../learners/learner.ts";
import type { Task } from "../../table/dataset.ts";
import type { Settings } from "./settings.ts";

/** These bind every learner, as depth does. */
type Limits = Pick<Settings, "maxLeaves" | "minLeaf">;

export const NO_LIMITS: Limits = { maxLeaves: undefined, minLeaf: undefined };

/** The depth for someone who has not chosen one. */
export function usualDepth(maxLeaves?: number): MaxDepth {
  return maxLeaves === undefined ? DEFAULT_FIT_OPTIONS.maxDepth : "none";
}

/** Which learners are wanted, and how each is set. Whatever is left out takes its default. */
export type LearnerChoices = Limits & Pick<Settings, "depth" | "seed" | "learners" | "options">;

/** A learner and all its options: with some rows, this decides a tree. Plain JSON. */
export interface Configuration {
  learner: LearnerInfo;
  options: FitOptions;
  /** Set for an ensemble. */
  sampling?: Sampling;
}

export function switchedOn(known: readonly LearnerInfo[], { learners }: LearnerChoices): LearnerInfo[] {
  if (!learners) return known.filter(({ onByDefault }) => onByDefault);
  return [...new Set(learners)].flatMap((id) => known.find((learner) => learner.id === id) ?? []);
}

export function configure(learner: LearnerInfo, choices: LearnerChoices, inComparison = true): Configuration {
  const options: FitOptions = { maxDepth: choices.depth, seed: choices.seed };
  for (const spec of learner.options) {
    options[spec.name] = choices.options[learner.id]?.[spec.name] ?? defaultOf(spec, inComparison);
  }
  const { maxLeaves, minLeaf } = choices;
  if (maxLeaves !== undefined) options.maxLeaves = maxLeaves;
  // A learner's own setting may be stricter than the problem's.
  if (minLeaf !== undefined)
    options.minLeaf = options.minLeaf && options.minLeaf > Math.max(1, minLeaf) ? options.minLeaf : minLeaf;
  return { learner, options };
}

/** Outside a comparison, a search has no budget but the one that it is given. */
export function defaultOf(spec: OptionSpec, inComparison: boolean): OptionValue {
  return (inComparison && spec.type === "number" && spec.defaultInComparison) || spec.default;
}

/** Why a learner cannot take part, if it cannot. */
export function whyUnsuited(
  { tasks, keepsDirections }: LearnerInfo,
  { task, problem }: { task: Task; problem: Pick<Settings, "monotone"> },
): string | undefined {
  if (!tasks.includes(task)) return `Does ${tasks.join(" and ")} only, not ${task}.`;
  return Object.keys(problem.monotone ?? {}).length > 0 && !keepsDirections
    ? "Cannot keep to a direction."
    : undefined;
}
