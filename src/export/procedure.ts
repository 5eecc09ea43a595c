import { labelKey } from "../table/values/labels.ts";
import { simplify } from "../tree/simplify.ts";
import type { Tree, TreeNode } from "../tree/tree.ts";
import { type CodeInput, expressionsFor, inputsOf, type Syntax } from "./expressions.ts";
import { type DecisionList, decisionListOf, detailsOfLeaves, isoThreshold } from "./outline.ts";
import { stringLiteral } from "./quote.ts";
import { ownMissing } from "./spellings.ts";

/** The functions that an exported `predict` may call. */
export type Helper = "cell" | "key" | "number" | "clock" | "date" | "category" | "finite" | "details";

/** How one language spells the few things that a tree's `predict` needs. */
export interface Language extends Pick<Syntax, "number" | "isMissing" | "orMissing" | "isAmong" | "choose"> {
  indent: string;
  helpers: Record<Helper, string>;
  /** What else the language's usual loader makes of these levels. */
  damaged?(levels: string[]): string[];
  declare(variable: string, value: string): string;
  return(value: string): string;
  /** The lines before and after a conditional block. */
  if(test: string): [open: string, ...close: string[]];
}

/** The lines of `predict(row)`, and the constants and functions that they use. */
type Procedure = Record<"body" | "definitions", string[]>;

export const list = (items: string[]): string => `[${items.join(", ")}]`;
export const listLiteral = (texts: string[]): string => list(texts.map(stringLiteral));

const key = (text: string): string => labelKey(text.trim());

export function procedureOf(given: Tree, language: Language, details = false): Procedure {
  const tree = details ? given : simplify(given);
  const called = new Set<Helper>();
  const call = (helper: Helper, ...values: string[]): string => {
    called.add(helper);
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
  const read = ({ schema, keys }: CodeInput): string => {
    const damaged = language.damaged?.(schema.levels ?? []).map(stringLiteral) ?? [];
    const lists = keys
      ? [keys.shared, [...keys.damaged, ...damaged]]
      : [ownMissing(schema).map(stringLiteral)];
    const needed = lists.slice(0, lists.findLastIndex((items) => items.length > 0) + 1);
    const reader = schema.clock ? "clock" : schema.type === "text" ? "category" : schema.type;
    // The seconds in the first of two fields.
    const unit = schema.clock ? [schema.clock.startsWith("m") ? "60" : "3600"] : [];
    return call(reader, call("cell", "row", stringLiteral(schema.name)), ...unit, ...needed.map(list));
  };
  const inputs = inputsOf(tree, syntax);
  const expressions = expressionsFor(syntax, inputs);
  const leaves = details ? detailsOfLeaves(tree) : undefined;
  const answer = (node: TreeNode): string => {
    const leaf = leaves?.get(node);
    if (!leaf) return expressions.prediction(node);
    const shares = [...leaf.shares].map(([label, share]) =>
      list([syntax.text(tree.classes[label]), syntax.number(share)]),
    );
    const probabilities = tree.task === "classification" ? [list(shares)] : [];
    return call("details", expressions.prediction(node), String(leaf.number), ...probabilities);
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
  if (called.has("cell")) called.add("key");
  const constants = details ? [language.declare("CLASSES", listLiteral(tree.classes))] : [];
  return { body, definitions: [...constants, ...[...called].map((helper) => language.helpers[helper])] };
}
