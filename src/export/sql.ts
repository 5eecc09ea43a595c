import { columnType, levelsOfBranch } from "../tree/describe.ts";
import type { CategorySplit, Term, ThresholdSplit, Tree, TreeNode } from "../tree/tree.ts";
import { type Guard, isoThreshold, type Outline, outlineOf, preamble } from "./outline.ts";
import { epochMilliseconds, sortableDate } from "./sql-dates.ts";

/** Up to this many digits, a decimal literal converts to the nearest double in every database. */
const SAFE_DECIMAL = /^-?[\d.]{1,15}$/;

/** One `SELECT` over a table named `data`, for SQLite and DuckDB. */
export function toSql(tree: Tree): string {
  const comment = preamble(tree, "NULL").map((line) => `-- ${line}\n`);
  return `${comment.join("")}SELECT\n  ${expression(tree, outlineOf(tree), "  ")} AS prediction\nFROM data\n`;
}

function expression(tree: Tree, { cases, otherwise }: Outline, indent: string): string {
  if (cases.length === 0) return prediction(tree, otherwise);
  const inner = `${indent}  `;
  const whens = cases.map(
    ({ guard, outcome }) => `${inner}WHEN ${test(tree, guard)} THEN ${expression(tree, outcome, inner)}\n`,
  );
  return `CASE\n${whens.join("")}${inner}ELSE ${prediction(tree, otherwise)}\n${indent}END`;
}

function test(tree: Tree, { split, branch, takesMissing }: Guard): string {
  const operator = branch === 0 ? "<=" : ">";
  if (split.kind === "oblique") return `${sum(tree, split.terms)} ${operator} ${double(split.threshold)}`;
  const column = identifier(split.column);
  if (split.kind === "missing") return `${column} IS ${takesMissing ? "" : "NOT "}NULL`;
  const value = split.kind === "category" ? levelTest(split, branch) : cutTest(tree, split, operator);
  return takesMissing ? `${value} OR ${column} IS NULL` : value;
}

function levelTest(split: CategorySplit, branch: number): string {
  const column = identifier(split.column);
  const { listed, except } = levelsOfBranch(split, branch);
  if (listed.length === 0) return except ? `${column} IS NOT NULL` : "1 = 0";
  if (listed.length === 1) return `${column} ${except ? "<>" : "="} ${text(listed[0])}`;
  return `${column} ${except ? "NOT IN" : "IN"} (${listed.map(text).join(", ")})`;
}

function cutTest(tree: Tree, { column, threshold }: ThresholdSplit, operator: string): string {
  if (columnType(tree, column) === "date") {
    return `${sortableDate(identifier(column))} ${operator} '${isoThreshold(threshold).replace("T", " ")}'`;
  }
  return `${identifier(column)} ${operator} ${SAFE_DECIMAL.test(`${threshold}`) ? threshold : double(threshold)}`;
}

function prediction(tree: Tree, { prediction, linear }: TreeNode): string {
  if (linear) return `${sum(tree, linear.terms)} + ${double(linear.intercept)}`;
  return typeof prediction === "number" ? double(prediction) : text(prediction);
}

function sum(tree: Tree, terms: Term[]): string {
  return terms.map((term) => `${double(term.weight)} * ${termValue(tree, term)}`).join(" + ") || "0e0";
}

function termValue(tree: Tree, { column: name, level, fill }: Term): string {
  const column = identifier(name);
  const otherwise = `ELSE ${double(fill)} END`;
  if (level !== undefined) {
    return `CASE WHEN ${column} = ${text(level)} THEN 1 WHEN ${column} IS NOT NULL THEN 0 ${otherwise}`;
  }
  if (columnType(tree, name) === "date") {
    return `CASE WHEN ${column} IS NOT NULL THEN ${epochMilliseconds(column)} ${otherwise}`;
  }
  // Only a finite number is zero away from itself.
  return `CASE WHEN ${column} - ${column} = 0 THEN ${column} ${otherwise}`;
}

/** Without the table's name, SQLite would take a misspelt column for a string and carry on. */
function identifier(column: string): string {
  return `data."${column.replaceAll('"', '""')}"`;
}

function text(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}

/** The exponent makes it floating point, where DuckDB would otherwise compute in decimals. */
function double(value: number): string {
  return String(value).includes("e") ? String(value) : `${value}e0`;
}
