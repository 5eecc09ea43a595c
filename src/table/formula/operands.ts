// The types of a formula's parts, and what each may stand for.
import { InputError } from "../../core/input-error.ts";
import type { ColumnSchema } from "../table.ts";
import { typedValue } from "../typed-row.ts";
import { areBooleans, labelKey, levelFinder, truthOf } from "../values/labels.ts";
import { quoted, quotedList } from "../wording.ts";
import type { Expression, Operator } from "./expression.ts";

export interface Computed {
  type: "number" | "date" | "condition";
  code: Expression;
  /** The column that it is, if it is just that. */
  column?: ColumnSchema;
}

export interface Labels {
  type: "labels";
  column: ColumnSchema;
}

/** It has a meaning only beside something: "2024-01-31" is a date beside a date, and a label beside labels. */
export interface Literal {
  type: "literal";
  value: number | string | boolean;
}

export type Operand = Computed | Labels | Literal;

export const constant = (value: number): Expression => ({ op: "constant", value });
export const apply = (op: Operator, ...args: Expression[]): Expression => ({ op, args });

export function operandOf(column: ColumnSchema): Operand {
  const { name, type } = column;
  if (type === "category" || type === "text") return { type: "labels", column };
  return { type, column, code: { op: "column", name } };
}

/** A condition, or a column of yes and no, counts as 1 or 0. */
export function asNumber(operand: Operand, user: string): Expression {
  if (operand.type === "literal" && typeof operand.value !== "string") return constant(Number(operand.value));
  if (operand.type === "condition" || isYesOrNo(operand)) return apply("number", asCondition(operand, user));
  if (operand.type !== "number") throw wrongType(operand, user, "a number");
  return operand.column?.forms?.includes("infinite") ? apply("bounded", operand.code) : operand.code;
}

/** Text is read on the clock of the column `beside` it. */
export function asDate(operand: Operand, user: string, beside?: Operand): Expression {
  if (operand.type === "date") return operand.code;
  if (operand.type !== "literal" || typeof operand.value !== "string")
    throw wrongType(operand, user, "a date");
  const name = beside && "column" in beside ? beside.column?.name : undefined;
  return constant(typedValue({ name: name ?? user, type: "date" }, operand.value) - offsetOf(beside));
}

/** The milliseconds by which a column's clock is ahead of UTC, where all its times had one offset. */
export function offsetOf(operand?: Operand): number {
  const zone = operand && "column" in operand ? operand.column?.zone : undefined;
  return zone?.match(/^[-+]/) ? -Date.parse(`1970-01-01T00:00${zone}`) : 0;
}

export function asCondition(operand: Operand, user: string): Expression {
  if (operand.type === "condition") return operand.code;
  if (operand.type === "number" && operand.column?.binary) return apply("!=", operand.code, constant(0));
  if (operand.type === "labels" && isYesOrNo(operand)) {
    const { name, levels = [] } = operand.column;
    return { op: "labels", name, labels: levels.filter((level) => truthOf(labelKey(level))) };
  }
  throw wrongType(operand, user, "a condition, such as x > 0");
}

function isYesOrNo(operand: Operand): boolean {
  return operand.type === "labels" && areBooleans((operand.column.levels ?? []).map(labelKey));
}

/** The column's own spelling of a label. One that it lacks is likelier a slip than meant. */
export function asLabel(operand: Operand, { name, levels = [] }: ColumnSchema): string {
  if (operand.type !== "literal")
    throw new InputError(`${quoted(name)} holds labels, so compare it with a label in quotes.`);
  const label = levelFinder(levels)(String(operand.value));
  if (label !== undefined) return label;
  throw new InputError(
    `${quoted(name)} has no label ${quoted(String(operand.value))}. It has ${quotedList(levels, 8) || "none"}.`,
  );
}

export function wrongType(operand: Operand, user: string, wanted: string): InputError {
  return new InputError(`${user} needs ${wanted}, but ${describe(operand)}.`);
}

function describe(operand: Operand): string {
  if (operand.type === "literal") {
    const { value } = operand;
    return typeof value === "string"
      ? `${quoted(value)} is text. A column's name goes in backticks, not quotes`
      : `has ${value}`;
  }
  const { type, column } = operand;
  return column ? `${quoted(column.name)} holds ${type.replace(/s?$/, "s")}` : `has a ${type}`;
}
