import type { ColumnSchema } from "../table/table.ts";
import { labelKey } from "../table/values/labels.ts";
import { quoted } from "../table/wording.ts";
import { simplify } from "../tree/simplify.ts";
import type { Tree, TreeNode } from "../tree/tree.ts";
import { type CodeInput, expressionsFor, inputsOf, type Syntax } from "./expressions.ts";
import { type FormulaSyntax, formulaCode } from "./formula-code.ts";
import { hasForm, hasMarks, type Loader, namesOf, REFUSALS, refusalOf } from "./notation.ts";
import { type DecisionList, decisionListOf, detailsOfLeaves, isoThreshold } from "./outline.ts";
import { stringLiteral } from "./quote.ts";
import { dateRewrites, numberRewrites, REFUSED, type Rewrite } from "./rewrites.ts";
import { ownMissing } from "./spellings.ts";

/** The helper for each of a formula's operators, apart from arithmetic and comparisons. */
const FORMULA_HELPERS = {
  abs: "absolute",
  log: "logarithm",
  min: "least",
  max: "greatest",
  power: "power",
  nonzero: "nonzero",
  in: "among",
  and: "every",
  or: "some",
  year: "year",
  month: "month",
  weekday: "weekday",
} as const;

/** The functions that an exported `predict` may call. A module holds only those that its tree needs. */
export type Helper =
  // Finding a cell
  | "cell"
  | "key"
  | "apart"
  // Making it plain. Each passes on what it does not recognise.
  | "unless"
  | "normal"
  | "rewrite"
  | "thousands"
  | "percent"
  | "numeral"
  | "limit"
  | "counted"
  | "refuse"
  | "respell"
  // Reading it
  | "number"
  | "clock"
  | "date"
  | "category"
  | "lenient"
  // Computing a formula, in which a condition is 1, 0 or NaN
  | (typeof FORMULA_HELPERS)[keyof typeof FORMULA_HELPERS]
  | "compare"
  | "flag"
  // Answering
  | "finite"
  | "dated"
  | "timed"
  | "details";

/** How one language spells the few things that a tree's `predict` needs. */
export interface Language
  extends Pick<Syntax, "number" | "isMissing" | "orMissing" | "isAmong" | "choose" | "asMissing"> {
  indent: string;
  /** A missing number. */
  noValue: string;
  helpers: Record<Helper, string>;
  /** The usual one. */
  loader: Loader;
  pattern(source: string): string;
  replacement(text: string): string;
  declare(variable: string, value: string): string;
  return(value: string): string;
  /** The lines before and after a conditional block. */
  if(test: string): [open: string, ...close: string[]];
}

/** The lines of `predict(row)`, and the constants and functions that they use. */
type Procedure = Record<"body" | "definitions", string[]>;

/** A helper, and its arguments after the value. */
type Stage = [helper: Helper, ...arguments: string[]];

export const list = (items: string[]): string => `[${items.join(", ")}]`;
export const listLiteral = (texts: string[]): string => list(texts.map(stringLiteral));

const key = (text: string): string => labelKey(text.trim());

/** From a row to one of its cells. */
function findingStages(schema: ColumnSchema, { loader }: Language): Stage[] {
  const names = namesOf(schema, loader);
  if (!schema.header) return [["cell", ...names.map(stringLiteral)]];
  const { text, place, repeat, copies } = schema.header;
  // Loaders that rename nothing keep the last column of a name, and those that read no header number the columns.
  const others = [...new Set(repeat === copies - 1 ? [...names, text] : names)].map(stringLiteral);
  const cell: Stage = ["cell", ...others, ...(text ? [] : [String(place)])];
  if (copies === 1 || !names.includes(text)) return [cell];
  const second = { ...schema, name: `${text} (2)`, header: { text, place, repeat: 1, copies } };
  return [["apart", stringLiteral(text), listLiteral(namesOf(second, loader))], cell];
}

/** From a cell to a number, an instant or a label's key. `named` makes a constant of the column's rewrites. */
function readingStages(
  { schema, keys }: CodeInput,
  language: Language,
  named: (rules: Rewrite[]) => string,
): Stage[] {
  const stages: Stage[] = [];
  if (keys) {
    if (keys.retyped.length > 0) stages.push(["respell", list(keys.retyped.map(listLiteral))]);
    return [...stages, keys.shared.length > 0 ? ["category", list(keys.shared)] : ["category"]];
  }
  const { type, clock, decimal = ".", pointed, missingCodes } = schema;
  const missing = ownMissing(schema);
  const rules = type === "date" ? dateRewrites(schema) : numberRewrites(schema);
  const refusal = refusalOf(schema);
  if (missing.length > 0) stages.push(["unless", listLiteral(missing)]);
  // pandas leaves a column with decimal commas as text, where Papa Parse goes cell by cell.
  if (pointed && (pointed.beside !== "fractions" || language.loader === "papaparse"))
    stages.push(["thousands", String(pointed.below), stringLiteral(pointed.beside ?? "")]);
  if (schema.fractions) stages.push(["percent"]);
  if (hasForm(schema, "unicode", "other digits")) stages.push(["normal"]);
  if (hasForm(schema, "serial", "unix")) stages.push(["counted"]);
  if (rules.length > 0) stages.push(["rewrite", named(rules)]);
  if (type === "number" && !clock && (hasMarks(schema) || rules.length > 0)) {
    const marks = hasForm(schema, "other mark") ? new Set([decimal, ".", ","]) : [decimal];
    stages.push(["numeral", ...Array.from(marks, stringLiteral)]);
  }
  if (hasForm(schema, "limit")) stages.push(["limit"]);
  if (refusal) {
    const fault = `${quoted(schema.name)} ${REFUSALS[refusal]}: `;
    stages.push(["refuse", language.pattern(REFUSED[refusal]), stringLiteral(fault)]);
  }
  // A clock is told the seconds in the first of two fields.
  const parse: Stage = clock
    ? ["clock", clock.startsWith("m") ? "60" : "3600"]
    : [type === "date" ? type : "number"];
  stages.push(schema.unreadable ? ["lenient", ...parse] : parse);
  // What `unless` takes away must be read as missing once more.
  if (missingCodes) stages.push(["unless", list(missingCodes.map(language.number))], ["number"]);
  return stages;
}

export function procedureOf(given: Tree, language: Language, details = false): Procedure {
  const tree = details ? given : simplify(given);
  const constants = details ? [language.declare("CLASSES", listLiteral(tree.classes))] : [];
  const called = new Set<Helper>();
  const call = (helper: Helper, ...values: string[]): string => {
    called.add(helper);
    if (helper === "cell") called.add("key");
    if (helper === "lenient") called.add(values[1] as Helper);
    return `${helper}(${values.join(", ")})`;
  };
  const syntax: Syntax = {
    ...language,
    key,
    text: stringLiteral,
    keyCode: (text) => stringLiteral(key(text)),
    cut: language.number,
    instant: (value) => call("date", `"${isoThreshold(value)}"`),
    finiteOr: (value, fill) => call("finite", value, fill),
  };
  const { number, choose, isAmong, isMissing, noValue } = language;
  const formulas: FormulaSyntax = {
    number,
    hasLabel: (key, wanted, { missing }) =>
      choose(
        isAmong(key, missing, false),
        noValue,
        choose(isAmong(key, wanted, false), number(1), number(0)),
      ),
    apply(op, args) {
      const [a, b] = args;
      if (op === "number") return a;
      if (op === "not") return `(1 - ${a})`;
      if (op === "is_missing") return choose(isMissing(a, false), number(1), number(0));
      if (op === "bounded") return call("finite", a, noValue);
      if (op in FORMULA_HELPERS) return call(FORMULA_HELPERS[op as keyof typeof FORMULA_HELPERS], ...args);
      return call("compare", a, stringLiteral(op), b);
    },
  };
  const read = (input: CodeInput): string => {
    if (input.formula) {
      const code = formulaCode(input.formula.code, input.formula.inputs, formulas);
      return input.keys ? call("flag", code) : code;
    }
    const named = (rules: Rewrite[]): string => {
      const name = input.name.toUpperCase();
      const lines = rules.map(
        ([pattern, replacement]) =>
          `${language.indent}${list([language.pattern(pattern), language.replacement(replacement)])},\n`,
      );
      constants.push(language.declare(name, `[\n${lines.join("")}]`));
      return name;
    };
    const stages = [...findingStages(input.schema, language), ...readingStages(input, language, named)];
    return stages.reduce((value, [helper, ...others]) => call(helper, value, ...others), "row");
  };
  const inputs = inputsOf(tree, syntax);
  const expressions = expressionsFor(syntax, inputs);
  const leaves = details ? detailsOfLeaves(tree) : undefined;
  const prediction = (node: TreeNode): string => {
    const { type, clock, dateOnly, zoned } = tree.target;
    const value = expressions.prediction(node, tree.target);
    if (node.linear && clock) return call("timed", value, stringLiteral(clock));
    if (!node.linear || type !== "date") return value;
    return call("dated", value, dateOnly ? "86400" : "1", stringLiteral(zoned && !dateOnly ? "Z" : ""));
  };
  const answer = (node: TreeNode): string => {
    const leaf = leaves?.get(node);
    if (!leaf) return prediction(node);
    const shares = [...leaf.shares].map(([label, share]) =>
      list([syntax.text(tree.classes[label]), syntax.number(share)]),
    );
    const probabilities = tree.task === "classification" ? [list(shares)] : [];
    return call("details", prediction(node), String(leaf.number), ...probabilities);
  };

  const body = inputs.map((input) => language.indent + language.declare(input.name, read(input)));
  const write = ({ cases, otherwise }: DecisionList, indent: string): void => {
    for (const { guard, outcome } of cases) {
      const [open, ...close] = language.if(expressions.test(guard));
      body.push(indent + open);
      write(outcome, indent + language.indent);
      for (const line of close) body.push(indent + line);
    }
    body.push(indent + language.return(answer(otherwise)));
  };
  write(decisionListOf(tree), language.indent);
  return { body, definitions: [...constants, ...[...called].map((helper) => language.helpers[helper])] };
}
