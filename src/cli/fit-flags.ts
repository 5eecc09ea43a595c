import { type Command, Option } from "commander";
import { InputError } from "../core/input-error.ts";
import { SAMPLING_OPTIONS, type Sampling } from "../learners/ensemble.ts";
import type { OptionSpec } from "../learners/learner.ts";
import { LEARNERS } from "../learners/registry.ts";
import { defaultOf } from "../study/problem/configuration.ts";
import { OPTION_NAMES, type StudyRequest } from "../study/problem/request.ts";
import { kebabCase, SETTINGS, type Setting } from "../study/problem/settings.ts";
import { AS_FLAG } from "../study/problem/spelling.ts";
import { findName } from "../table/find-column.ts";
import type { Table } from "../table/table.ts";
import { addReadFlags, type ReadFlags } from "./read-flags.ts";
import { each, namesIn, number } from "./values.ts";

/** What `fit`, `compare` and `report` all take, besides the settings and the learners' options. */
export interface FitFlags extends ReadFlags, Sampling {
  test?: string;
  reference?: boolean;
  model?: string;
  out?: string;
  json?: boolean;
}

export function addFitFlags(command: Command, inComparison: boolean): Command {
  addSettingFlags(
    command.argument("<file>", "a CSV, Excel or Parquet file, or - for standard input"),
    SETTINGS,
  )
    .option("--test <file>", "score on this file, and train on every row of the first")
    .option("--model <file|url>", "an ONNX network for metatree, in place of the shipped one")
    .option("--out <dir>", "write each tree to DIR/LEARNER.json")
    .option("--json", "print the results and trees as JSON");
  if (inComparison) command.option("--no-reference", "skip the forest that shows what a small tree gives up");
  return addReadFlags(addLearnerFlags(command, inComparison));
}

/** These flags only collect their texts, for `requestOf` to read. */
export function addSettingFlags(command: Command, settings: Setting[]): Command {
  for (const { flag, form, help, default: usual } of settings) {
    if (help === undefined) continue;
    const name = form.placeholder ? `--${flag} <${form.placeholder}>` : `--${flag}`;
    const collect = form.repeats ? each : (text = "true") => [text];
    command.option(name, usual === undefined ? help : `${help} (default: ${usual})`, collect);
  }
  return command;
}

export function requestOf(flags: FitFlags, inComparison = false): StudyRequest {
  const { model, reference, trees, rowShare, columnShare } = flags;
  if (trees === undefined && (rowShare !== undefined || columnShare !== undefined)) {
    throw new InputError("--row-share and --column-share set the samples of an ensemble. Add --trees N.");
  }
  const given = new Map(Object.entries(flags).map(([name, value]) => [kebabCase(name), value]));
  const settings = Object.fromEntries(
    SETTINGS.flatMap(({ option, flag, form, help }) =>
      help !== undefined && given.has(flag) ? [[option, form.read(given.get(flag))]] : [],
    ),
  );
  return {
    ...settings,
    ...(String(settings.learners) === "all" && { learners: "all" }),
    options: Object.fromEntries(Object.entries(flags).filter(([name]) => OPTION_NAMES.includes(name))),
    sampling: trees === undefined ? undefined : { trees, rowShare, columnShare },
    reference,
    hasModel: model !== undefined,
    inComparison,
    spell: AS_FLAG,
  };
}

/** The request with the table's own names of columns, since only those show where a list's commas are. Throws if one is absent. */
export function withColumnsOf(table: Table, request: StudyRequest): StudyRequest {
  const columns = [...table.columns, ...Object.keys(request.derive ?? {}).map((name) => ({ name }))];
  const names = columns.map(({ name }) => name);
  const found = SETTINGS.flatMap(({ option, namesColumns }): [string, string | string[]][] => {
    const given = namesColumns && request[option];
    if (typeof given === "string") return [[option, findName(names, given)]];
    return Array.isArray(given)
      ? [[option, namesIn(given, columns).map((name) => findName(names, name))]]
      : [];
  });
  return { ...request, ...Object.fromEntries(found) };
}

function addLearnerFlags(command: Command, inComparison: boolean): Command {
  command.optionsGroup("Options of learners:");
  for (const name of OPTION_NAMES) {
    const uses = LEARNERS.flatMap(({ id, options }) =>
      options.filter((spec) => spec.name === name).map((spec) => ({ id, spec })),
    );
    const defaults = uses.map(({ id, spec }) => `${id}: ${defaultOf(spec, inComparison)}`).join(", ");
    addFlag(command, uses[0].spec, defaults);
  }
  command.optionsGroup("Ensembles:");
  for (const spec of SAMPLING_OPTIONS) {
    addFlag(command, spec, `default: ${spec.name === "trees" ? "one tree, on every row" : spec.default}`);
  }
  const list = LEARNERS.map(
    ({ id, description, onByDefault }) =>
      `  ${id.padEnd(13)}${description}${onByDefault ? "" : " Off by default."}`,
  );
  return command.addHelpText("after", `\nLearners:\n${list.join("\n")}`);
}

/** No flag has a default of its own, so that each learner keeps its own. */
function addFlag(command: Command, spec: OptionSpec, defaults: string): void {
  const flag = AS_FLAG(spec.name);
  const help = `${spec.description} (${defaults})`;
  if (spec.type === "number") command.option(`${flag} <n>`, help, number);
  else if (spec.type === "choice")
    command.addOption(new Option(`${flag} <choice>`, help).choices(spec.choices));
  else {
    const off = new Option(flag.replace("--", "--no-"), `Turn ${flag} off.`);
    command.option(flag, help).addOption(off.hideHelp(!spec.default));
  }
}
