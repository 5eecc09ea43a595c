import { type Command, InvalidArgumentError, Option } from "commander";
import { flagFor } from "../export/command.ts";
import { SAMPLING_OPTIONS } from "../learners/ensemble.ts";
import type { MaxDepth, OptionSpec } from "../learners/learner.ts";
import { LEARNERS } from "../learners/registry.ts";
import { defaultOf, type LearnerChoices } from "../study/problem/configuration.ts";
import { type LearnerRequest, OPTION_NAMES } from "../study/problem/request.ts";
import { parseValue } from "../workspace/link.ts";
import { number } from "./values.ts";

export function addLearnerFlags(command: Command, inComparison: boolean): Command {
  command.optionsGroup("Options of learners:");
  for (const name of OPTION_NAMES) {
    const uses = LEARNERS.flatMap(({ id, options }) =>
      options.filter((spec) => spec.name === name).map((spec) => ({ id, spec })),
    );
    const defaults = uses.map(({ id, spec }) => `${id}: ${defaultOf(spec, inComparison)}`).join(", ");
    addFlag(command, uses[0].spec, `(${defaults})`);
  }
  command.option("--set <learner.option=value>", "an option of one learner alone; repeat for more", setting);
  command.optionsGroup("Ensembles:");
  for (const spec of SAMPLING_OPTIONS) {
    addFlag(
      command,
      spec,
      spec.name === "trees" ? "(default: one tree, on every row)" : `(default: ${spec.default})`,
    );
  }
  const list = LEARNERS.map(
    ({ id, description, onByDefault }) =>
      `  ${id.padEnd(13)}${description}${onByDefault ? "" : " Off by default."}`,
  );
  return command.addHelpText("after", `\nLearners:\n${list.join("\n")}`);
}

/** No flag has a default of its own, so that each learner keeps its own. */
function addFlag(command: Command, spec: OptionSpec, defaults: string): void {
  const flag = flagFor(spec.name);
  const help = `${spec.description} ${defaults}`;
  if (spec.type === "number") command.option(`${flag} <n>`, help, number);
  else if (spec.type === "choice")
    command.addOption(new Option(`${flag} <choice>`, help).choices(spec.choices));
  else {
    const off = new Option(flag.replace("--", "--no-"), `Turn ${flag} off.`);
    command.option(flag, help).addOption(off.hideHelp(!spec.default));
  }
}

/** Spelt as in the app's links: `cart.prune=true`. */
function setting(text: string, earlier: LearnerChoices["options"] = {}): LearnerChoices["options"] {
  const [, learner, name, value] = /^([\w-]+)\.(\w+)=(.+)$/.exec(text) ?? [];
  if (!value) throw new InvalidArgumentError("Give LEARNER.OPTION=VALUE, such as gosdt.lambda=0.01.");
  return { ...earlier, [learner]: { ...earlier[learner], [name]: parseValue(value) } };
}

export function learnerList(text: string): LearnerRequest["learners"] {
  return text === "all" ? text : text.split(",").map((id) => id.trim());
}

export function depth(text: string): MaxDepth {
  if (text === "none" || text === "auto") return text;
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0, "none" or "auto".');
}
