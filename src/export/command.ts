import { type Configuration, configure } from "../study/problem/configuration.ts";
import { writeCosts } from "../study/problem/goal.ts";
import type { Problem } from "../study/problem/problem.ts";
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
  /** The files of the test rows and of the user's own network. */
  test?: string;
  model?: string;
}

/** A switch is true, a repeated flag has a list, and one that is undefined or false is left out. */
type Flags = Record<string, string | number | boolean | string[] | undefined>;

const LINE_LENGTH = 100;

export function flagFor(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** The command, for a POSIX shell, that makes the report again. Long lines are continued with a backslash. */
export function reportCommand(recipe: Recipe): string {
  const { file, read = {}, about, simplify, model } = recipe;
  const flags = {
    ...problemFlags(recipe),
    ...learnerFlags(recipe),
    model,
    ...readFlags(read),
    about,
    simplify,
  };
  const parts = Object.entries(flags as Flags).flatMap(([name, given = false]) =>
    [given].flat().flatMap((value) => {
      if (typeof value === "boolean") return value ? flagFor(name) : [];
      return `${flagFor(name)} ${shellWord(String(value))}`;
    }),
  );
  const lines = [`copse report ${shellWord(/^-./.test(file) ? `./${file}` : file)}`];
  for (const part of [...parts, "> report.html"]) {
    if (`${lines.at(-1)} ${part}`.length > LINE_LENGTH) lines.push(" ");
    lines[lines.length - 1] += ` ${part}`;
  }
  return lines.join(" \\\n");
}

function problemFlags({ problem, test }: Recipe): Flags {
  const { target, task, include, exclude, costs, positive, minRecall, maxLeaves, minLeaf, splitBy, seed } =
    problem;
  return {
    ...{ target, task, include, exclude, cost: writeCosts(costs), positive, minRecall, maxLeaves, minLeaf },
    ...(test === undefined ? { testShare: problem.testShare } : { test }),
    ...(splitBy && { [splitBy.kind === "time" ? "testLatest" : "testGroups"]: splitBy.column }),
    seed,
  };
}

function learnerFlags({ problem, configurations }: Recipe): Flags {
  const depth = configurations.at(0)?.options.maxDepth;
  if (depth === undefined) return {};
  const set = configurations.flatMap(({ learner, options }) => {
    const usual = configure(learner, { ...problem, depth, options: {} }).options;
    const changed = learner.options.filter(({ name }) => options[name] !== usual[name]);
    return changed.map(({ name }) => `${learner.id}.${name}=${options[name]}`);
  });
  return { depth, learners: configurations.map(({ learner }) => learner.id).join(), set };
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
