import type { ColumnSchema } from "../table/table.ts";
import { levelsOfBranch } from "../tree/describe.ts";
import { neededColumns } from "../tree/predict.ts";
import type { Term, Tree, TreeNode } from "../tree/tree.ts";
import { type Guard, isoThreshold, type Outline, outlineOf } from "./outline.ts";
import { stringLiteral } from "./quote.ts";

/** The functions that an exported `predict` may call. A missing number or date is NaN, and a missing category null. */
export type Helper = "cell" | "number" | "date" | "category" | "finite" | "flag";

/** How one language spells the few things that a tree's `predict` needs. */
export interface Language {
  indent: string;
  null: string;
  or: string;
  helpers: Record<Helper, string>;
  number(value: number): string;
  isNaN(variable: string): string;
  not(test: string): string;
  isAmong(variable: string, literals: string[], negated: boolean): string;
  declare(variable: string, value: string): string;
  return(value: string): string;
  /** The lines before and after a conditional block. */
  if(test: string): [open: string, ...close: string[]];
}

interface Variable {
  name: string;
  reader: "number" | "date" | "category";
}

/** Writes the body of `predict(row)`, and notes which helpers it called. */
export class Procedure {
  readonly body: string[] = [];
  readonly #language: Language;
  readonly #variables: Map<string, Variable>;
  readonly #called = new Set<Helper>();

  constructor(tree: Tree, language: Language) {
    this.#language = language;
    this.#variables = variablesFor(neededColumns(tree));
    for (const [column, { name, reader }] of this.#variables) {
      const value = this.#call(reader, this.#call("cell", "row", stringLiteral(column)));
      this.body.push(language.indent + language.declare(name, value));
    }
    this.#write(outlineOf(tree), language.indent);
  }

  get helpers(): string[] {
    return [...this.#called].map((helper) => this.#language.helpers[helper]);
  }

  #write({ cases, otherwise }: Outline, indent: string): void {
    const language = this.#language;
    for (const { guard, outcome } of cases) {
      const [open, ...close] = language.if(this.#test(guard));
      this.body.push(indent + open);
      this.#write(outcome, indent + language.indent);
      for (const line of close) this.body.push(indent + line);
    }
    this.body.push(indent + language.return(this.#prediction(otherwise)));
  }

  #test({ split, branch, takesMissing }: Guard): string {
    const language = this.#language;
    const operator = branch === 0 ? "<=" : ">";
    if (split.kind === "oblique")
      return `${this.#sum(split.terms)} ${operator} ${language.number(split.threshold)}`;

    const { name, reader } = this.#variable(split.column);
    if (split.kind === "missing") {
      if (reader === "category") return language.isAmong(name, [language.null], !takesMissing);
      return takesMissing ? language.isNaN(name) : language.not(language.isNaN(name));
    }
    if (split.kind === "category") {
      const { listed, except } = levelsOfBranch(split, branch);
      const missing = takesMissing === except ? [] : [language.null];
      return language.isAmong(name, [...listed.map(stringLiteral), ...missing], except);
    }
    const cut =
      reader === "date" ? `date("${isoThreshold(split.threshold)}")` : language.number(split.threshold);
    return `${name} ${operator} ${cut}${takesMissing ? ` ${language.or} ${language.isNaN(name)}` : ""}`;
  }

  #prediction({ prediction, linear }: TreeNode): string {
    if (linear) return `${this.#sum(linear.terms)} + ${this.#language.number(linear.intercept)}`;
    return typeof prediction === "number" ? this.#language.number(prediction) : stringLiteral(prediction);
  }

  #sum(terms: Term[]): string {
    const { number } = this.#language;
    const products = terms.map(({ column, level, weight, fill }) => {
      const { name } = this.#variable(column);
      const value =
        level === undefined
          ? this.#call("finite", name, number(fill))
          : this.#call("flag", name, stringLiteral(level), number(fill));
      return `${number(weight)} * ${value}`;
    });
    return products.join(" + ") || number(0);
  }

  #variable(column: string): Variable {
    return this.#variables.get(column) as Variable;
  }

  #call(helper: Helper, ...values: string[]): string {
    this.#called.add(helper);
    return `${helper}(${values.join(", ")})`;
  }
}

/** A different identifier for each column. The prefix keeps them clear of keywords and helpers. */
function variablesFor(columns: ColumnSchema[]): Map<string, Variable> {
  const taken = new Set<string>();
  return new Map(
    columns.map(({ name: column, type }) => {
      const stem = [
        "x",
        ...(column
          .normalize("NFKD")
          .replace(/\p{M}/gu, "")
          .match(/[a-z0-9]+/gi) ?? []),
      ].join("_");
      let name = stem;
      for (let copy = 2; taken.has(name); copy++) name = `${stem}_${copy}`;
      taken.add(name);
      return [column, { name, reader: type === "text" ? "category" : type }];
    }),
  );
}
