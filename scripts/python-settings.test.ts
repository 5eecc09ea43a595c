// Writes the Python package's signatures from the settings' schema and the learners' options, and fails if the
// committed ones differ. To bring them up to date: npx vitest run scripts/python-settings.test.ts --update
import { expect, test } from "vitest";
import type { OptionSpec } from "../src/learners/learner.ts";
import { LEARNERS } from "../src/learners/registry.ts";
import { OPTION_NAMES } from "../src/study/problem/request.ts";
import { FIT_SETTINGS, kebabCase, SETTINGS, type Setting } from "../src/study/problem/settings.ts";
import { takes } from "../src/study/problem/spelling.ts";
import type { Task } from "../src/table/dataset.ts";

interface Field {
  option: string;
  type: string;
  help: string;
  tasks: readonly Task[];
}

const BOTH = ["classification", "regression"] as const;
const FOR_CLASSES = ["goal", "costs", "minRecall", "flagShare", "positive"];
const FOR_NUMBERS = ["logTarget"];
/** An estimator is given its target, knows its task, and learns from every row. */
const NOT_FOR_ESTIMATORS = ["target", "task", "testShare", "reference"];

/** A setting has each of these types whose example it takes. */
const EXAMPLES: [type: string, example: unknown][] = [
  ["bool", true],
  ["float", 0.5],
  ["int", 1],
  ["str", "any text"],
  ["Sequence[str]", ["a"]],
  ["Mapping[Any, Any]", { a: "up" }],
];

const literal = (choices: readonly string[]): string =>
  `Literal[${choices.map((each) => `"${each}"`).join(", ")}]`;
const snakeCase = (name: string): string =>
  name === "lambda" ? "lambda_" : kebabCase(name).replaceAll("-", "_");

function fieldOf(setting: Setting): Field {
  const { option, accepts, help = accepts } = setting;
  const types = EXAMPLES.flatMap(([type, example]) => (takes(setting, example) ? type : []));
  const words = [...accepts.matchAll(/"(\w+)"/g)]
    .map(([, word]) => word)
    .filter((word) => takes(setting, word));
  if (words.length > 0 && !types.includes("str")) types.push(literal(words));
  expect(types, option).not.toEqual([]);
  return {
    option,
    type: types.filter((type) => type !== "int" || !types.includes("float")).join(" | "),
    // What follows tells of the command line.
    help: help.replace(/;.*(repeat|--).*| \(default:.*--.*/, ""),
    tasks: FOR_CLASSES.includes(option)
      ? ["classification"]
      : FOR_NUMBERS.includes(option)
        ? ["regression"]
        : BOTH,
  };
}

function ownField(option: string): Field {
  const owners = LEARNERS.filter(({ options }) => options.some(({ name }) => name === option));
  const spec = owners[0].options.find(({ name }) => name === option) as OptionSpec;
  const type =
    spec.type === "choice"
      ? literal(spec.choices)
      : spec.type === "boolean"
        ? "bool"
        : spec.integer
          ? "int"
          : "float";
  const help = `${spec.label.toLowerCase()}, for ${owners.map(({ id }) => id).join(", ")}`;
  return { option, type, help, tasks: owners.flatMap(({ tasks }) => tasks) };
}

const FIELDS = [
  ...[...FIT_SETTINGS, ...SETTINGS.filter(({ option }) => option === "reference")].map(fieldOf),
  ...OPTION_NAMES.map(ownField),
];

/** None leaves a setting to the library. These two differ, as scikit-learn's users expect. */
const DEFAULTS: Record<string, string> = { maxDepth: '"default"', goal: '"accuracy"' };

function lines(fields: Field[], hasDefaults: boolean): string {
  const line = ({ option, type, help }: Field): string => {
    const full = `${option === "maxDepth" ? type.replace("]", ', "default"]') : type} | None`;
    const value = hasDefaults ? ` = ${DEFAULTS[option] ?? "None"}` : "";
    return `    ${snakeCase(option)}: ${full}${value}\n    """${help[0].toUpperCase()}${help.slice(1)}."""`;
  };
  return fields.map(line).join("\n");
}

function estimator(name: string, task: Task): string {
  const ids = LEARNERS.filter(({ tasks }) => tasks.includes(task)).map(({ id }) => id);
  const fields = FIELDS.filter(
    ({ option, tasks }) => tasks.includes(task) && !NOT_FOR_ESTIMATORS.includes(option),
  );
  return `@dataclass(eq=False, repr=False)
class ${name}:
    learner: ${literal(ids)} | None = None
    _: KW_ONLY
${lines(fields, true)}
    read: Mapping[str, Any] | None = None
    """Corrections to how the columns are read, such as {"missing_words": False}."""`;
}

test("the Python package's signatures are those of the schema", async () => {
  await expect(`"""Written from the library's settings by scripts/python-settings.test.ts. Do not edit."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypedDict


${estimator("ClassifierSettings", "classification")}


${estimator("RegressorSettings", "regression")}


class CompareSettings(TypedDict, total=False):
    learners: Sequence[str] | Literal["all"] | None
${lines(
  FIELDS.filter(({ option }) => option !== "target"),
  false,
)}
`).toMatchFileSnapshot("../python/copse/_settings.py");
});
