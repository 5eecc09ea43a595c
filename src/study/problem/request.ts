// What the library and the command line ask for, turned into prepared rows and configurations.
import { group } from "d3-array";
import { InputError } from "../../core/input-error.ts";
import { resolveOptions } from "../../learners/define.ts";
import { SAMPLING_OPTIONS, type Sampling } from "../../learners/ensemble.ts";
import { infoOf, usesModel } from "../../learners/learner.ts";
import { LEARNERS } from "../../learners/registry.ts";
import type { Table } from "../../table/table.ts";
import { listOf } from "../wording.ts";
import { type Configuration, configure, NO_LIMITS, switchedOn, whyUnsuited } from "./configuration.ts";
import { framedPreparer } from "./framing.ts";
import { describeGuesses } from "./guesses.ts";
import { describeProblem, type Prepared } from "./problem.ts";
import { FIT_SETTINGS, problemOf, type SettingOptions, type Settings } from "./settings.ts";
import {
  AS_FLAG,
  AS_OPTION,
  checkLearners,
  hintFor,
  readSettings,
  type Spelling,
  withDefaults,
} from "./spelling.ts";
import type { TestFile } from "./test-file.ts";
import type { OwnOptions } from "./text-forms.ts";

/** Settings by their names in the library, none of them checked yet, and what else decides the trees. */
export interface StudyRequest extends Omit<SettingOptions, "learners"> {
  /** By default, those that are on by default and suit the task. */
  learners?: readonly string[] | "all";
  /** Options for every learner that lists them. `ownOptions` win over these. */
  options?: Record<string, unknown>;
  sampling?: Sampling;
  /** With it, the trees train on every row of the table. */
  testFile?: TestFile;
  /** Whether the caller brings a network of their own. */
  hasModel?: boolean;
  inComparison?: boolean;
  /** How the caller writes a setting, if not as the library does. */
  spell?: Spelling;
}

export interface Configured {
  configurations: Configuration[];
  /** One for each guess about the target and the goal, and for each thing that was asked for and will not happen. */
  warnings: string[];
  /** Whether a comparison goes on to score the forest. */
  reference: boolean;
}

/** The learners' own options. Those that give one the same name mean the same by it. */
export const OPTION_NAMES = [
  ...new Set(LEARNERS.flatMap(({ options }) => options.map(({ name }) => name))),
].filter((name) => !(name in NO_LIMITS));

/** So that `compare` and `copse compare --json` give the same result, warnings included. */
const AS_EITHER: Spelling = (...words) => `${AS_FLAG(...words)} (in code, ${AS_OPTION(...words)})`;

export function prepareRequest(table: Table, request: StudyRequest, fileName?: string): Prepared {
  return framedPreparer(table, fileName, request.testFile)(problemOf(settingsOf(request)));
}

/** A bad value is bad input, not a learner that failed, so this throws before any work starts. */
export function configureRequest(request: StudyRequest): Configuration[] {
  const { sampling, inComparison = false, spell = AS_OPTION } = request;
  const unknown = givenOptions(request).find((name) => !OPTION_NAMES.includes(name));
  // A misspelt option would otherwise give a sound tree that is not the one asked for.
  if (unknown) {
    const names = [...FIT_SETTINGS.map(({ option }) => option), ...OPTION_NAMES];
    const advice =
      hintFor(unknown, spell) || ` Choose from ${names.filter((name) => name !== unknown).join(", ")}.`;
    throw new InputError(`There is no option "${unknown}".${advice}`);
  }
  const settings = settingsOf(request);
  if (settings.learners?.length === 0) throw new InputError('Name one learner or more, or "all".');
  checkLearners(LEARNERS, settings, spell);
  return switchedOn(LEARNERS.map(infoOf), settings).map((learner) => {
    const options = { [learner.id]: { ...request.options, ...settings.options[learner.id] } } as OwnOptions;
    const configuration = configure(learner, { ...settings, options }, inComparison);
    resolveOptions([...learner.options, ...SAMPLING_OPTIONS], { ...configuration.options, ...sampling });
    return { ...configuration, sampling };
  });
}

/** The learners to run for a problem. One that was named stays even if it is unsuited, and so fails in plain view. */
export function configurationsFor(request: StudyRequest, prepared: Prepared): Configured {
  const study = describeProblem(prepared);
  const asked = configureRequest(request);
  const suited = asked.filter(({ learner }) => !whyUnsuited(learner, study));
  const configurations = Array.isArray(request.learners) ? asked : suited;
  const sittingOut = group(
    asked.filter((each) => !configurations.includes(each)),
    ({ learner }) => (learner.tasks.includes(study.task) ? "keep to a direction" : `do ${study.task}`),
  );
  const idle = givenOptions(request).filter((name) => !suited.some(({ options }) => name in options));
  if (request.hasModel && !suited.some(usesModel)) idle.push("model");

  const warnings = describeGuesses(request, study, prepared.table.columns, AS_EITHER);
  if (prepared.testFile && request.testShare)
    warnings.push(`${AS_EITHER("testShare")} had no effect: the test rows are those of the test file.`);
  for (const option of idle) {
    const name = request.spell?.(option) ?? `"${option}"`;
    warnings.push(`${name} had no effect: none of the chosen learners takes it.`);
  }
  for (const id of Object.keys(request.ownOptions ?? {})) {
    if (!suited.some(({ learner }) => learner.id === id))
      warnings.push(`The options of ${id} had no effect: it took no part.`);
  }
  for (const [lack, some] of sittingOut)
    warnings.push(`${listOf(some.map(({ learner }) => learner.label))} cannot ${lack}, and took no part.`);
  return { configurations, warnings, reference: settingsOf(request).reference !== false };
}

function settingsOf({ spell = AS_OPTION, ...request }: StudyRequest): Settings {
  if (request.learners === "all") request.learners = LEARNERS.map(({ id }) => id);
  return withDefaults(readSettings(({ option }) => request[option], spell));
}

function givenOptions({ options = {} }: StudyRequest): string[] {
  return Object.keys(options).filter((name) => options[name] !== undefined);
}
