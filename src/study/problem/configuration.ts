import { InputError } from "../../core/input-error.ts";
import type { Sampling } from "../../learners/ensemble.ts";
import {
  DEFAULT_FIT_OPTIONS,
  type FitOptions,
  type LearnerInfo,
  learnerNamed,
  type MaxDepth,
  type OptionSpec,
  type OptionValue,
} from "../../learners/learner.ts";
import type { Task } from "../../table/dataset.ts";

/** These bind every learner, as depth does. */
export interface SizeLimits {
  /** The most leaves that a tree may have. Unless a depth is given too, a tree is as deep as they need. */
  maxLeaves?: number;
  /** The fewest training rows that a leaf may hold. */
  minLeaf?: number;
}

export const NO_LIMITS: SizeLimits = { maxLeaves: undefined, minLeaf: undefined };

/** The depth for someone who has not chosen one. */
export function usualDepth(maxLeaves?: number): MaxDepth {
  return maxLeaves === undefined ? DEFAULT_FIT_OPTIONS.maxDepth : "none";
}

/** Which learners are wanted, and how each is set. Whatever is left out takes its default. */
export interface LearnerChoices extends SizeLimits {
  depth: MaxDepth;
  seed: number;
  /** The ids of the learners that are switched on, in the order to show them. */
  learners?: string[];
  /** By learner id, then by option name. */
  options: Record<string, Record<string, OptionValue>>;
}

/** A learner and all its options: with some rows, this decides a tree. Plain JSON. */
export interface Configuration {
  learner: LearnerInfo;
  options: FitOptions;
  /** Set for an ensemble. */
  sampling?: Sampling;
  /** The costs that reach the goal's recall, once a search has found them. */
  costs?: number[];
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

/** Throws if the choices name a learner or an option that does not exist. */
export function checkChoices(
  known: readonly LearnerInfo[],
  { learners = [], options }: LearnerChoices,
): void {
  for (const id of learners) learnerNamed(id, known);
  for (const [id, given] of Object.entries(options)) {
    const names = learnerNamed(id, known).options.map(({ name }) => name);
    const unknown = Object.keys(given).find((name) => !names.includes(name));
    if (unknown)
      throw new InputError(`${id} has no option "${unknown}". It has: ${names.join(", ") || "none"}.`);
  }
}

/** Why a learner cannot take part, if it cannot. */
export function whyUnsuited({ tasks }: LearnerInfo, task: Task): string | undefined {
  return tasks.includes(task) ? undefined : `Does ${tasks.join(" and ")} only, not ${task}.`;
}
