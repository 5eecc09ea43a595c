// Formulas as steps of a query. A condition is SQL's own, whose NULL behaves as a formula's missing value does.
import { DAY_MS } from "../../table/values/date.ts";
import type { CodeInput, Syntax } from "../expressions.ts";
import { type FormulaSyntax, formulaCode } from "../formula-code.ts";
import { calendarOf, quotient } from "./calendar.ts";
import type { DialectRules } from "./dialect.ts";
import { LARGEST } from "./numbers.ts";
import type { SqlStep, SqlSteps } from "./steps.ts";

/** A longer argument gets a name, which keeps a query readable and its nesting within what SQLite can parse. */
const LONGEST_ARGUMENT = 160;

/** Adds the steps that compute each formula among the inputs, after those that read the file's columns. */
export function addFormulas(
  inputs: CodeInput[],
  steps: SqlSteps,
  dialect: DialectRules,
  { isAmong }: Syntax,
): void {
  const { number, text, types } = dialect;
  const start = steps.count;
  /** By name, the steps that a computed value waits for. Only names of this form are computed here. */
  const readyAfter = new Map<string, number>();
  const waitOf = (code: string): number =>
    Math.max(start, ...(code.match(/\b[a-z]+_\w+/g) ?? []).map((name) => readyAfter.get(name) ?? 0));

  let count = 0;
  /** Names values in the earliest step that has all that they need. */
  const stepFor =
    (suffix: string): SqlStep =>
    (values) => {
      const wait = waitOf(Object.values(values).join());
      const names = steps.chain(suffix, wait)(values);
      for (const name of Object.values<string>(names)) readyAfter.set(name, wait + 1);
      return names;
    };
  /** For a value that is mentioned twice, so that nested formulas do not double in length at each level. */
  const named = (code: string): string =>
    /^[\w.:]+$/.test(code) ? code : stepFor(`_${++count}`)({ part: code }).part;
  const daysOf = (instant: string): string => named(quotient(instant, DAY_MS));

  const syntax: FormulaSyntax = {
    number,
    hasLabel: (key, wanted, { missing }) =>
      `CASE WHEN ${isAmong(key, missing, true)} THEN ${isAmong(key, wanted, false)} END`,
    apply(op, given) {
      const args = given.map((code) => (code.length > LONGEST_ARGUMENT ? named(code) : code));
      const [a, b] = args;
      switch (op) {
        case "and":
        case "or":
          return `(${args.join(` ${op.toUpperCase()} `)})`;
        case "not":
          return `(NOT ${a})`;
        case "in":
          return `(${a} IN (${args.slice(1).join(", ")}))`;
        case "is_missing":
          return `(${a} IS NULL)`;
        case "number":
          return `(${number(1)} * CAST(${a} AS ${types.integer}))`;
        case "nonzero":
          return `NULLIF(${a}, 0)`;
        case "abs":
          return `ABS(${a})`;
        case "bounded":
          return `CASE WHEN ABS(${named(a)}) < ${number(LARGEST)} THEN ${a} END`;
        case "log": {
          const value = named(a);
          return `LN(CASE WHEN ${value} > 0 THEN ${value} END)`;
        }
        case "min":
        case "max": {
          const [x, y] = args.map(named);
          const [low, high] = op === "min" ? [x, y] : [y, x];
          return `CASE WHEN ${x} < ${y} THEN ${low} WHEN ${x} >= ${y} THEN ${high} END`;
        }
        case "power":
          return `(${new Array(Number.parseInt(b, 10)).fill(named(a)).join(" * ")})`;
        case "year":
        case "month":
          return `(${calendarOf(daysOf(a), stepFor(`_${++count}`))[op]})`;
        case "weekday": {
          // 1970 began on a Thursday.
          const days = daysOf(a);
          return `(${days} + 4 - 7 * ${quotient(`${days} + 3`, 7)})`;
        }
        default:
          return `(${a} ${op === "!=" ? "<>" : op} ${b})`;
      }
    },
  };

  for (const { name, keys, formula } of inputs) {
    if (!formula) continue;
    const code = formulaCode(formula.code, formula.inputs, syntax);
    const flag = `CASE CAST(${code} AS ${types.integer}) WHEN 1 THEN ${text("true")} WHEN 0 THEN ${text("false")} ELSE '' END`;
    // An input's name is "x" and this suffix.
    stepFor(name.slice(1))({ x: keys ? flag : code });
  }
}
