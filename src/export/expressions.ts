import type { Expression } from "../table/formula/expression.ts";
import { stepsOf } from "../table/formula/saved.ts";
import { predictedValue } from "../table/summary.ts";
import type { ColumnSchema } from "../table/table.ts";
import { levelsOfBranch, missingBranch } from "../tree/describe.ts";
import { neededColumns } from "../tree/ensemble.ts";
import type { Term, Tree, TreeNode } from "../tree/tree.ts";
import type { BranchTest } from "./outline.ts";
import { namesApart } from "./predictions.ts";
import { type Folding, type LabelKeys, labelKeysOf } from "./spellings.ts";

/** How one language spells the expressions in a tree. A missing number or date is NaN or NULL. */
export interface Syntax extends Folding {
  number(value: number): string;
  /** A number that is only compared with. */
  cut(value: number): string;
  /** Milliseconds since 1970. */
  instant(value: number): string;
  isMissing(value: string, negated: boolean): string;
  orMissing(test: string, value: string): string;
  isAmong(value: string, keys: string[], negated: boolean): string;
  choose(test: string, ifSo: string, otherwise: string): string;
  finiteOr(value: string, fill: string): string;
}

/** A column that a tree reads. */
export interface CodeInput {
  schema: ColumnSchema;
  /** An identifier of its own, which is no keyword. */
  name: string;
  /** Present for labels. */
  keys?: LabelKeys;
  /** For a column that is computed: how, and from which of the inputs before it, by their columns' names. */
  formula?: { code: Expression; inputs: Map<string, CodeInput> };
  /** Whether the nodes read it, and not only a formula. */
  isAsked: boolean;
}

/** PostgreSQL cuts a name at 63 bytes, and a query adds a word to this. */
const LONGEST_STEM = 45;

/** Each comes after those that it is computed from. */
export function inputsOf(tree: Tree, folding: Folding): CodeInput[] {
  const inputs = new Map<string, CodeInput>();
  for (const column of neededColumns(tree)) {
    const own = new Map<string, CodeInput>();
    for (const { schema, code } of stepsOf(column)) {
      // Two descriptions of one column may list different labels. Those of a formula's inputs are all that it needs.
      const id = JSON.stringify(code ? [schema.name, schema.formula] : schema);
      const keys =
        schema.type === "category" || schema.type === "text"
          ? code
            ? flagKeys(folding)
            : labelKeysOf(schema, folding)
          : undefined;
      const input = inputs.get(id) ?? {
        schema,
        name: "",
        keys,
        formula: code && { code, inputs: own },
        isAsked: false,
      };
      input.isAsked ||= schema === column;
      inputs.set(id, input);
      own.set(schema.name, input);
    }
  }
  const all = [...inputs.values()];
  const names = namesApart(
    all.map(({ schema }) => stemOf(schema)),
    (copy) => `_${copy}`,
  );
  return all.map((input, place) => Object.assign(input, { name: names[place] }));
}

/** A computed condition is "true", "false" or "", and has no other spellings. */
function flagKeys({ text }: Folding): LabelKeys {
  return { of: (level) => [text(level)], missing: [text("")], shared: [], retyped: [] };
}

function stemOf({ name }: ColumnSchema): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return ["x", ...(plain.match(/[a-z0-9]+/g) ?? ["column"])].join("_").slice(0, LONGEST_STEM);
}

/** Writes a tree's tests and answers, once its columns have been read as numbers, instants and keys. */
export function expressionsFor(syntax: Syntax, inputs: CodeInput[], read = ({ name }: CodeInput) => name) {
  const { number, text, choose, isAmong } = syntax;
  const byColumn = new Map(
    inputs
      .filter(({ isAsked }) => isAsked)
      .map((input) => [input.schema.name, { ...input, value: read(input) }]),
  );
  const inputOf = (column: string) => byColumn.get(column) as CodeInput & { value: string };

  function factor({ column, level, fill }: Term): string {
    const { value, keys } = inputOf(column);
    if (level === undefined || !keys) return syntax.finiteOr(value, number(fill));
    const otherwise =
      fill === 0 ? number(0) : choose(isAmong(value, keys.missing, false), number(fill), number(0));
    return choose(isAmong(value, keys.of(level), false), number(1), otherwise);
  }

  const sum = (terms: Term[]): string =>
    terms.map((term) => `${number(term.weight)} * ${factor(term)}`).join(" + ") || number(0);

  function test({ split, branch }: BranchTest): string {
    const operator = branch === 0 ? "<=" : ">";
    if (split.kind === "oblique") return `${sum(split.terms)} ${operator} ${syntax.cut(split.threshold)}`;

    const { schema, value, keys } = inputOf(split.column);
    const takesMissing = branch === missingBranch(split);
    if (split.kind === "threshold") {
      const cut = schema.type === "date" ? syntax.instant(split.threshold) : syntax.cut(split.threshold);
      const comparison = `${value} ${operator} ${cut}`;
      return takesMissing ? syntax.orMissing(comparison, value) : comparison;
    }
    if (!keys) return syntax.isMissing(value, !takesMissing);
    if (split.kind === "missing") return isAmong(value, keys.missing, !takesMissing);
    const { listed, except } = levelsOfBranch(split, branch);
    // Where missing values go the way of unseen labels, they need no mention.
    const missing = takesMissing === except ? [] : keys.missing;
    return isAmong(value, [...listed.flatMap(keys.of), ...missing], except);
  }

  /** A linear leaf gives a number, whatever the target. */
  function prediction({ prediction, linear }: TreeNode, target?: Tree["target"]): string {
    if (linear) return `${sum(linear.terms)} + ${number(linear.intercept)}`;
    const answer = target && typeof prediction === "number" ? predictedValue(prediction, target) : prediction;
    return typeof answer === "number" ? number(answer) : text(answer);
  }

  return { test, prediction };
}
