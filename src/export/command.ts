import { type Configuration, configure } from "../study/problem/configuration.ts";
import type { Problem } from "../study/problem/problem.ts";
import type { Settings } from "../study/problem/settings.ts";
import { AS_FLAG, writeSettings } from "../study/problem/spelling.ts";
import { checkOverrides, type ReadOverrides } from "../table/readers/options.ts";
import { INVISIBLE } from "./quote.ts";

/** All that decides a report's figures. */
export interface Recipe {
  file: string;
  read?: ReadOverrides;
  problem: Problem;
  /** The learners that were compared. */
  configurations: Configuration[];
  /** A learner's id, or the file of a saved tree. */
  about: string;
  simplify?: boolean;
  title?: string;
  note?: string;
  /** Of the leaves, from left to right. */
  names?: string[];
  /** False if the forest was skipped. */
  reference?: boolean;
  /** The files of the test rows and of the user's own network. */
  test?: string;
  model?: string;
}

/** A switch is true, a repeated flag has a list, and one that is undefined or false is left out. */
type Flags = Record<string, string | number | boolean | string[] | undefined>;

const LINE_LENGTH = 100;

/** The command, for a POSIX shell, that makes the report again. Long lines are continued with a backslash. */
export function reportCommand(recipe: Recipe): string {
  const { file, read = {}, about, simplify, test, model } = recipe;
  const flags: Flags = {
    ...settingFlags(recipe),
    test,
    model,
    ...readFlags(read),
    about,
    simplify,
    title: recipe.title || undefined,
    note: recipe.note || undefined,
    name: recipe.names?.flatMap((name, place) => (name ? `${place + 1}=${name}` : [])),
    noReference: recipe.reference === false,
  };
  const parts = Object.entries(flags).flatMap(([name, given = false]) =>
    [given].flat().flatMap((value) => {
      if (typeof value === "boolean") return value ? AS_FLAG(name) : [];
      return `${AS_FLAG(name)} ${shellWord(String(value))}`;
    }),
  );
  const lines = [`copse report ${shellWord(/^-./.test(file) ? `./${file}` : file)}`];
  for (const part of [...parts, "> report.html"]) {
    if (`${lines.at(-1)} ${part}`.length > LINE_LENGTH) lines.push(" ");
    lines[lines.length - 1] += ` ${part}`;
  }
  return lines.join(" \\\n");
}

/** Defaults are spelt out too, so that the command outlasts a change to them. */
function settingFlags({ problem, configurations, test }: Recipe): Flags {
  const testShare = test === undefined ? problem.testShare : undefined;
  const settings = { ...problem, testShare, ...learnerSettings(problem, configurations) };
  return Object.fromEntries(
    writeSettings(settings, {}).map(({ setting: { flag, form }, texts }) => [
      flag,
      form.placeholder ? texts : texts[0] === "true",
    ]),
  );
}

function learnerSettings(problem: Problem, configurations: Configuration[]): Partial<Settings> {
  const depth = configurations.at(0)?.options.maxDepth;
  if (depth === undefined) return {};
  const changed = configurations.map(({ learner, options }) => {
    const usual = configure(learner, { ...problem, depth, options: {} }).options;
    const specs = learner.options.filter(({ name }) => options[name] !== usual[name]);
    return [learner.id, Object.fromEntries(specs.map(({ name }) => [name, options[name]]))];
  });
  const learners = configurations.map(({ learner }) => learner.id);
  return { depth, learners, options: Object.fromEntries(changed) };
}

function readFlags(read: ReadOverrides): Flags {
  const { types, orders, missingWords, ...others } = checkOverrides(read);
  const field = (text: string): string => (/[",=\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return {
    ...others,
    noMissingWords: missingWords === false,
    type: types?.map((pair) => pair.join("=")),
    order: orders?.map(([name, levels]) => `${field(name)}=${levels.map(field).join()}`),
  };
}

/** What cannot be seen, and so could not be copied, is spelt as its bytes. */
function shellWord(text: string): string {
  if (/^[\w./-][\w./,=-]*$/.test(text)) return text;
  const bytes = (character: string): string => encodeURIComponent(character).replaceAll("%", "\\x");
  return `'${text.replaceAll("'", "'\\''").replace(INVISIBLE, (character) => `'$'${bytes(character)}''`)}'`;
}
