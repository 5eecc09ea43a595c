import type { ColumnSchema } from "../table/table.ts";
import { levelsOfBranch } from "../tree/describe.ts";
import { neededColumns } from "../tree/ensemble.ts";
import type { Term, Tree, TreeNode } from "../tree/tree.ts";
import type { Guard } from "./outline.ts";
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
}

/** PostgreSQL cuts a name at 63 bytes. */
const LONGEST_STEM = 50;

export function inputsOf(tree: Tree, folding: Folding): CodeInput[] {
  const taken = new Set<string>();
  return neededColumns(tree).map((schema) => {
    const words = schema.name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g);
    const stem = ["x", ...(words ?? [])].join("_").slice(0, LONGEST_STEM);
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) name = `${stem}_${copy}`;
    taken.add(name);
    const holdsLabels = schema.type === "category" || schema.type === "text";
    return { schema, name, keys: holdsLabels ? labelKeysOf(schema, folding) : undefined };
  });
}

/** Writes a tree's tests and answers, once its columns have been read as numbers, instants and keys. */
export class Expressions {
  readonly #syntax: Syntax;
  readonly #inputs: Map<string, CodeInput & { value: string }>;

  constructor(syntax: Syntax, inputs: CodeInput[], read = ({ name }: CodeInput): string => name) {
    this.#syntax = syntax;
    this.#inputs = new Map(inputs.map((input) => [input.schema.name, { ...input, value: read(input) }]));
  }

  test({ split, branch, takesMissing }: Guard): string {
    const syntax = this.#syntax;
    const operator = branch === 0 ? "<=" : ">";
    if (split.kind === "oblique")
      return `${this.#sum(split.terms)} ${operator} ${syntax.cut(split.threshold)}`;

    const { schema, value, keys } = this.#input(split.column);
    if (split.kind === "threshold") {
      const cut = schema.type === "date" ? syntax.instant(split.threshold) : syntax.cut(split.threshold);
      const test = `${value} ${operator} ${cut}`;
      return takesMissing ? syntax.orMissing(test, value) : test;
    }
    if (!keys) return syntax.isMissing(value, !takesMissing);
    if (split.kind === "missing") return syntax.isAmong(value, keys.missing, !takesMissing);
    const { listed, except } = levelsOfBranch(split, branch);
    // Where missing values go the way of unseen labels, they need no mention.
    return syntax.isAmong(
      value,
      [...listed.flatMap(keys.of), ...(takesMissing === except ? [] : keys.missing)],
      except,
    );
  }

  prediction({ prediction, linear }: TreeNode): string {
    const { number, text } = this.#syntax;
    if (linear) return `${this.#sum(linear.terms)} + ${number(linear.intercept)}`;
    return typeof prediction === "number" ? number(prediction) : text(prediction);
  }

  #sum(terms: Term[]): string {
    const { number } = this.#syntax;
    return terms.map((term) => `${number(term.weight)} * ${this.#factor(term)}`).join(" + ") || number(0);
  }

  #factor({ column, level, fill }: Term): string {
    const { number, choose, isAmong, finiteOr } = this.#syntax;
    const { value, keys } = this.#input(column);
    if (level === undefined || !keys) return finiteOr(value, number(fill));
    const otherwise =
      fill === 0 ? number(0) : choose(isAmong(value, keys.missing, false), number(fill), number(0));
    return choose(isAmong(value, keys.of(level), false), number(1), otherwise);
  }

  #input(column: string): CodeInput & { value: string } {
    return this.#inputs.get(column) as CodeInput & { value: string };
  }
}
