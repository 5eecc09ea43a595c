import { InputError } from "../../core/input-error.ts";
import { metricOf } from "../../evaluate/score.ts";
import { resolveOptions } from "../../learners/define.ts";
import type { Sampling } from "../../learners/ensemble.ts";
import { SAMPLING_OPTIONS } from "../../learners/ensemble.ts";
import { DEFAULT_FIT_OPTIONS, type MaxDepth, type OptionValue, usesModel } from "../../learners/learner.ts";
import { findLearner, LEARNERS } from "../../learners/registry.ts";
import { findColumn } from "../../table/find-column.ts";
import { DEFAULT_TEST_SHARE } from "../../table/folds.ts";
import { targetHints } from "../../table/infer/likely-target.ts";
import { guessTarget } from "../../table/infer/target.ts";
import type { Table } from "../../table/table.ts";
import type { DatasetOptions } from "../../table/training.ts";
import { describeRareClass, listOf } from "../wording.ts";
import {
  type Configuration,
  checkChoices,
  configure,
  type LearnerChoices,
  NO_LIMITS,
  type SizeLimits,
  switchedOn,
  usualDepth,
  whyUnsuited,
} from "./configuration.ts";
import { type GoalOptions, rareClassOf } from "./goal.ts";
import { type Prepared, preparer } from "./problem.ts";

/** A problem, as the library's options and the command line's flags put it. */
export interface ProblemRequest extends DatasetOptions, GoalOptions, SizeLimits {
  /** The share of the rows to hold out: 0.3 by default. */
  testShare?: number;
  /** Part the rows by this column, so that a tree is only ever tested on rows later than its own. */
  testLatest?: string;
  /** Part the rows by this column, keeping each of its groups whole. It is then not a feature. */
  testGroups?: string;
  seed?: number;
}

/** The learners, likewise. Each takes those of the `options` that it lists. */
export interface LearnerRequest extends SizeLimits {
  /** By default, those that are on by default and suit the task. */
  learners?: readonly string[] | "all";
  maxDepth?: MaxDepth;
  seed?: number;
  options: Record<string, unknown>;
  /** By learner id: options for that learner alone, which win over `options`. */
  ownOptions?: LearnerChoices["options"];
  sampling?: Sampling;
  /** Whether the caller brings a network of their own. */
  hasModel?: boolean;
  inComparison?: boolean;
}

export interface Enrolment {
  configurations: Configuration[];
  /** One for each thing that was asked for and will not happen. */
  warnings: string[];
}

/** The learners' own options. Those that give one the same name mean the same by it. */
export const OPTION_NAMES = [
  ...new Set(LEARNERS.flatMap(({ options }) => options.map(({ name }) => name))),
].filter((name) => !(name in NO_LIMITS));

export function prepareRequest(table: Table, request: ProblemRequest, fileName?: string): Prepared {
  const {
    target,
    task,
    include,
    exclude,
    testLatest,
    testGroups,
    costs,
    positive,
    minRecall,
    maxLeaves,
    minLeaf,
  } = request;
  const { testShare = DEFAULT_TEST_SHARE, seed = DEFAULT_FIT_OPTIONS.seed } = request;
  if (testLatest !== undefined && testGroups !== undefined) {
    throw new InputError("Rows can be parted by time or by group, not both. Give testLatest or testGroups.");
  }
  const column = testLatest ?? testGroups;
  const prepared = preparer(table)({
    target: findColumn(table, target ?? guessTarget(table)).name,
    task,
    include,
    exclude,
    splitBy: column === undefined ? undefined : { kind: testLatest === undefined ? "group" : "time", column },
    ...{ testShare, seed, costs, positive, minRecall, maxLeaves, minLeaf },
  });
  if (target !== undefined) return prepared;
  return { ...prepared, warnings: [...targetHints(table, fileName), ...prepared.warnings] };
}

/** A bad value is bad input, not a learner that failed, so this throws before any work starts. */
export function configureRequest(request: LearnerRequest): Configuration[] {
  const { learners, ownOptions = {}, sampling, maxLeaves, minLeaf, inComparison = false } = request;
  const { maxDepth: depth = usualDepth(maxLeaves), seed = DEFAULT_FIT_OPTIONS.seed } = request;
  const unknown = givenOptions(request).find((name) => !OPTION_NAMES.includes(name));
  // A misspelt option would otherwise give a sound tree that is not the one asked for.
  if (unknown) {
    throw new InputError(
      `There is no option "${unknown}". Learners take maxDepth, maxLeaves, minLeaf, costs, seed, ${OPTION_NAMES.join(", ")}.`,
    );
  }
  if (learners !== undefined && learners !== "all" && !(Array.isArray(learners) && learners.length > 0)) {
    throw new InputError('The learners must be a list of one id or more, such as ["cart"], or "all".');
  }
  const ids = learners === "all" ? LEARNERS.map(({ id }) => id) : learners?.map((id) => findLearner(id).id);
  checkChoices(LEARNERS, { depth, seed, options: ownOptions });
  const options = Object.fromEntries(
    LEARNERS.map(({ id }) => [id, { ...request.options, ...ownOptions[id] } as Record<string, OptionValue>]),
  );
  const choices = { depth, seed, maxLeaves, minLeaf, learners: ids, options };
  return switchedOn(LEARNERS, choices).map((learner) => {
    const configuration = configure(learner, choices, inComparison);
    resolveOptions([...learner.options, ...SAMPLING_OPTIONS], { ...configuration.options, ...sampling });
    return { ...configuration, sampling };
  });
}

/**
 * The learners to run for a problem. One that was named stays even if it is unsuited, and so fails in plain view.
 * `spell` gives an option's name as the caller wrote it.
 */
export function enrol(
  request: LearnerRequest,
  { data: { target } }: Prepared,
  spell = (option: string): string => `"${option}"`,
): Enrolment {
  const { task } = target;
  const asked = configureRequest(request);
  const suited = asked.filter(({ learner }) => !whyUnsuited(learner, task));
  const configurations = Array.isArray(request.learners) ? asked : suited;
  const sittingOut = asked
    .filter((each) => !configurations.includes(each))
    .map(({ learner }) => learner.label);
  const idle = givenOptions(request).filter((name) => !suited.some(({ options }) => name in options));
  if (request.hasModel && !suited.some(usesModel)) idle.push("model");
  const warnings = idle.map((name) => `${spell(name)} had no effect: none of the chosen learners takes it.`);
  for (const id of Object.keys(request.ownOptions ?? {})) {
    if (!suited.some(({ learner }) => learner.id === id))
      warnings.push(`The options of ${id} had no effect: it took no part.`);
  }
  if (sittingOut.length > 0) warnings.push(`${listOf(sittingOut)} cannot do ${task}, and took no part.`);
  const rare =
    target.task === "classification" &&
    metricOf(target) === "accuracy" &&
    !request.options.balanced &&
    rareClassOf(target);
  if (rare) {
    warnings.push(
      `${describeRareClass(rare)}, so an accurate tree can miss them all. To catch them, try --cost balanced, or costs: "balanced" in code.`,
    );
  }
  return { configurations, warnings };
}

function givenOptions({ options }: LearnerRequest): string[] {
  return Object.keys(options).filter((name) => options[name] !== undefined);
}
