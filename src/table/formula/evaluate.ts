import { type Feature, levelsOf } from "../dataset.ts";
import type { Expression, Operator } from "./expression.ts";

const MISSING = Number.NaN;

const known = (holds: boolean, a: number, b = 0): number =>
  Number.isNaN(a) || Number.isNaN(b) ? MISSING : Number(holds);

function power(base: number, exponent: number): number {
  return exponent === 1 ? base : power(base, exponent - 1) * base;
}

/** What each operator makes of one value, or of two. With more it goes from left to right. */
const RULES: Record<Exclude<Operator, "in">, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "=": (a, b) => known(a === b, a, b),
  "!=": (a, b) => known(a !== b, a, b),
  "<": (a, b) => known(a < b, a, b),
  "<=": (a, b) => known(a <= b, a, b),
  ">": (a, b) => known(a > b, a, b),
  ">=": (a, b) => known(a >= b, a, b),
  and: (a, b) => (a === 0 || b === 0 ? 0 : a * b),
  or: (a, b) => (a === 1 || b === 1 ? 1 : a + b),
  not: (a) => 1 - a,
  is_missing: (a) => Number(Number.isNaN(a)),
  number: (a) => a,
  nonzero: (a) => a || MISSING,
  bounded: (a) => (Number.isFinite(a) ? a : MISSING),
  log: (a) => (a > 0 ? Math.log(a) : MISSING),
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  power,
  year: (a) => new Date(a).getUTCFullYear(),
  month: (a) => new Date(a).getUTCMonth() + 1,
  weekday: (a) => ((new Date(a).getUTCDay() + 6) % 7) + 1,
};

/**
 * An expression's value in every row, a whole column at a time. `onUndefined` hears of each row that divides by zero or
 * takes a logarithm that there is none of.
 */
export function evaluate(
  expression: Expression,
  featureNamed: (name: string) => Feature,
  rows: number,
  onUndefined?: (row: number) => void,
): Float64Array {
  const valuesOf = (node: Expression): Float64Array => {
    if (node.op === "constant") return new Float64Array(rows).fill(node.value);
    if (node.op === "column") return featureNamed(node.name).values;
    if (node.op === "labels") {
      const feature = featureNamed(node.name);
      const wanted = new Set(node.labels);
      const isWanted = levelsOf(feature).map((level) => wanted.has(level));
      return combine((code) => known(isWanted[code], code), feature.values);
    }
    const { op, args } = node;
    const first = valuesOf(args[0]);
    if (op === "in") {
      const wanted = new Set(args.slice(1).map((item) => "value" in item && item.value));
      return combine((value) => known(wanted.has(value), value), first);
    }
    if (args.length > 1)
      return args.slice(1).reduce((soFar, next) => combine(RULES[op], soFar, valuesOf(next)), first);
    const values = combine(RULES[op], first);
    for (let row = 0; onUndefined && (op === "nonzero" || op === "log") && row < rows; row++)
      if (Number.isNaN(values[row]) && !Number.isNaN(first[row])) onUndefined(row);
    return values;
  };
  // Adding 0 turns -0, which would sort apart from 0, into 0.
  return combine((value) => value + 0, valuesOf(expression));
}

function combine(rule: (a: number, b: number) => number, first: Float64Array, second = first): Float64Array {
  const values = new Float64Array(first.length);
  for (let row = 0; row < values.length; row++) values[row] = rule(first[row], second[row]);
  return values;
}
