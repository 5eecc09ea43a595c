// A formula once its names and types are checked. Copse and every export compute from this form.

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";

export type Operator =
  | Comparison
  | "+"
  | "-"
  | "*"
  | "/"
  | "abs"
  | "log"
  | "min"
  | "max"
  /** The first argument to a whole power, which is a constant. */
  | "power"
  /** The value, with 0 as missing. It guards a divisor. */
  | "nonzero"
  /** The value, with an infinity as missing, since not every database has one. */
  | "bounded"
  /** Whether the first argument is one of the constants after it. */
  | "in"
  | "and"
  | "or"
  | "not"
  | "is_missing"
  /** A condition as 1 or 0. */
  | "number"
  | "year"
  | "month"
  /** From 1 for Monday. */
  | "weekday";

/**
 * Every value is a number: a date is milliseconds since 1970, and a condition is 1 or 0. Whatever has a missing argument
 * is missing, as in SQL, unless the other side of an `and` or an `or` decides it.
 */
export type Expression =
  | { op: "constant"; value: number }
  | { op: "column"; name: string }
  /** Whether a category's label is one of these. */
  | { op: "labels"; name: string; labels: string[] }
  | { op: Operator; args: Expression[] };

/** The columns that an expression reads, once for each mention. */
export function mentionsOf(expression: Expression): { name: string; labels?: string[] }[] {
  if ("args" in expression) return expression.args.flatMap(mentionsOf);
  return "name" in expression ? [expression] : [];
}
