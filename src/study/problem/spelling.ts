// Settings to and from the words of a shell, with faults reported in those words.
import * as v from "valibot";
import { InputError } from "../../core/input-error.ts";
import { type LearnerInfo, learnerNamed } from "../../learners/learner.ts";
import { usualDepth } from "./configuration.ts";
import {
  DEFAULT_SETTINGS,
  FIT_SETTINGS,
  kebabCase,
  SETTINGS,
  type Setting,
  type Settings,
  valueIn,
} from "./settings.ts";

/** How one shell writes an option, given by its name in the library, with or without a value. For a message to quote. */
export type Spelling = (option: string, value?: string) => string;

export const AS_OPTION: Spelling = (option, value) => (value ? `${option}: "${value}"` : option);
export const AS_FLAG: Spelling = (option, value) => `--${nameOf(option, "flag")}${value ? ` ${value}` : ""}`;
export const AS_PARAMETER: Spelling = (option, value) =>
  `${nameOf(option, "parameter")}${value ? `=${value}` : ""}`;
export const AS_ATTRIBUTE: Spelling = (option, value) => AS_PARAMETER(option, value && `"${value}"`);

function nameOf(option: string, where: "flag" | "parameter"): string {
  return SETTINGS.find((setting) => setting.option === option)?.[where] ?? kebabCase(option);
}

export function takes({ schema }: Setting, value: unknown): boolean {
  return v.is(schema, value);
}

/**
 * Checks the value that a shell has for each setting, and gives those that are sound. `onFault` hears of the others,
 * and by default throws.
 */
export function readSettings(
  givenFor: (setting: Setting) => unknown,
  spell: Spelling,
  onFault = (fault: string): void => {
    throw new InputError(fault);
  },
): Partial<Settings> {
  const found = new Map<string, { option: string; value: unknown }>();
  for (const setting of SETTINGS) {
    const given = givenFor(setting);
    if (given === undefined) continue;
    const { success, output } = v.safeParse(setting.schema, given);
    const { option, key, splitKind: kind } = setting;
    const rival = found.get(key)?.option;
    if (!success)
      onFault(
        `${spell(option)} must be ${setting.accepts}, not ${typeof given === "object" && !Array.isArray(given) ? JSON.stringify(given) : `"${given}"`}.`,
      );
    else if (rival) onFault(`Give ${spell(rival)} or ${spell(option)}, not both.`);
    else found.set(key, { option, value: kind ? { kind, column: output } : output });
  }
  return Object.fromEntries([...found].map(([key, { value }]) => [key, value]));
}

/** Throws if a setting has a value that it cannot take. */
export function checkSettings(settings: Partial<Settings>): void {
  readSettings((setting) => valueIn(settings, setting), AS_OPTION);
}

export function withDefaults(given: Partial<Settings>): Settings {
  return { ...DEFAULT_SETTINGS, depth: usualDepth(given.maxLeaves), ...given };
}

/** The settings that differ from `usual`, as text. */
export function writeSettings(
  settings: Partial<Settings>,
  usual: Partial<Settings> = { ...DEFAULT_SETTINGS, depth: usualDepth(settings.maxLeaves) },
): { setting: Setting; texts: string[] }[] {
  return SETTINGS.flatMap((setting) => {
    const value = valueIn(settings, setting);
    if (value === undefined || JSON.stringify(value) === JSON.stringify(valueIn(usual, setting))) return [];
    return { setting, texts: setting.form.write(value) };
  });
}

/** For a name that is no option: a pointer to the setting that takes it as a value or has it in another shell, if any. */
export function hintFor(name: string, spell: Spelling): string {
  // A setting that takes any text at all is no clue.
  const owner = SETTINGS.find((setting) => takes(setting, name) && !takes(setting, ""));
  if (owner) return ` The nearest is ${spell(owner.option, name)}.`;
  const namesake = FIT_SETTINGS.find(({ option, parameter }) =>
    [kebabCase(option), parameter].includes(name),
  );
  return namesake && spell(namesake.option) !== spell(name)
    ? ` The nearest is ${spell(namesake.option)}.`
    : "";
}

/** Throws if the settings name a learner, or an option of one, that does not exist. */
export function checkLearners(
  known: readonly LearnerInfo[],
  { learners = [], options }: Settings,
  spell: Spelling,
): void {
  for (const id of learners) learnerNamed(id, known);
  for (const [id, given] of Object.entries(options)) {
    const names = learnerNamed(id, known).options.map(({ name }) => name);
    const unknown = Object.keys(given).find((name) => !names.includes(name));
    if (unknown === undefined) continue;
    const advice = hintFor(unknown, spell) || ` It has: ${names.join(", ") || "none"}.`;
    throw new InputError(`${id} has no option "${unknown}".${advice}`);
  }
}
