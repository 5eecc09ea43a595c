import type { ColumnSchema } from "../../table/table.ts";
import { quoted } from "../../table/wording.ts";
import { formatDate } from "../../tree/format.ts";
import type { CodeInput, Syntax } from "../expressions.ts";
import { hasForm, REFUSALS, refusalOf } from "../notation.ts";
import { type LabelKeys, ownMissing, USUAL_MISSING } from "../spellings.ts";
import { parseDate } from "./dates.ts";
import type { DialectRules, Parse } from "./dialect.ts";
import { asciiLower, caseOf, choice } from "./lines.ts";
import { isPlainNumber, LARGEST, parseClock, parseNumber } from "./numbers.ts";
import { storedColumn } from "./source.ts";
import type { SqlStep } from "./steps.ts";

/** One column, whatever type it was loaded with, as a number, an instant or a label's key. */
export interface SqlReading {
  /** For a number or a date. A missing label has a key like any other. */
  isMissing?: string;
  /** Tests, in order, for the cells that have no right `value`, each with what stops the query, or NULL. */
  faults: [test: string, outcome: string][];
  value: string;
}

/** Takes no step for plain numbers or labels. */
export function readingOf({ schema, keys }: CodeInput, dialect: DialectRules, step: SqlStep): SqlReading {
  const stored = storedColumn(schema, dialect);
  const text = `TRIM(${dialect.toText(stored)})`;
  const stop = (problem: string, cell: string): string =>
    dialect.fail(`${quoted(schema.name)} ${problem}`, cell);
  if (keys) return labelReading(stored, text, keys, dialect, step, stop);

  const { type, clock, decimal, fractions, zoned, missingCodes = [] } = schema;
  const isPlain = type === "number" && !clock && isPlainNumber(schema);
  const cell = isPlain
    ? { text, stored, written: "" }
    : step({
        text,
        ...(zoned && dialect.instantIn && { stored }),
        ...((decimal === "," || fractions) && { written: dialect.isText(stored) }),
      } as Record<"text" | "stored" | "written", string>);
  const parse = (): Parse => {
    if (isPlain && dialect.parseStored) return dialect.parseStored(stored, text);
    const plain = toAscii(cell.text, schema, dialect, step);
    if (type === "date") return parseDate(plain, cell.stored, schema, dialect, step);
    return clock
      ? parseClock(plain, clock, dialect, step)
      : parseNumber(plain, cell.written, schema, dialect, step);
  };
  const { isValid, value, isRefused } = parse();
  const kind = clock ? "a time" : type === "date" ? "an ISO date" : "a plain number";
  const problem = `is not ${kind}${clock || isPlain ? "" : ", or written as in training"}`;
  const faults: SqlReading["faults"] = [
    [`NOT (${isValid})`, schema.unreadable ? "NULL" : stop(problem, cell.text)],
  ];
  const refusal = refusalOf(schema);
  if (refusal && isRefused) faults.push([isRefused, stop(REFUSALS[refusal], cell.text)]);
  const missing = [...USUAL_MISSING, ...ownMissing(schema)].map(dialect.text);
  return {
    isMissing: isAmong(`COALESCE(${cell.text}, '')`, missing, false),
    faults,
    value: missingCodes.reduce((inner, code) => `NULLIF(${inner}, ${dialect.number(code)})`, value),
  };
}

function labelReading(
  stored: string,
  text: string,
  { shared, retyped }: LabelKeys,
  dialect: DialectRules,
  step: SqlStep,
  stop: (problem: string, cell: string) => string,
): SqlReading {
  let label = `COALESCE(${text}, '')`;
  const faults: SqlReading["faults"] = [];
  if (retyped.length > 0) {
    const { cell, written } = step({ cell: label, written: dialect.isText(stored) });
    const whens = retyped.map(
      ([printed, level]) => `WHEN ${cell} = '${printed}' THEN ${level ? dialect.text(level) : "NULL"}`,
    );
    ({ label } = step({ label: caseOf([`WHEN ${written} THEN ${cell}`, ...whens], cell) }));
    faults.push([`${label} IS NULL`, stop("must be loaded as text", cell)]);
  }
  const key = dialect.withoutDots(dialect.lower(`REPLACE(${label}, '  ', ' ')`));
  return { faults, value: choice(shared.length > 0 ? [[isAmong(key, shared, false), label]] : [], key) };
}

/** Characters that stand for one of ASCII, or for none. */
const TYPOGRAPHY = {
  " ": "\u00a0\u2009\u202f",
  "-": "−–‒‐",
  "'": "’ʼ",
  "": "\u200b\u200e\u200f",
  2: "²",
  3: "³",
  μ: "µ",
  "¥": "￥",
  "%": "％",
};
const OTHER_MARKS = { ".": "．\u066b", ",": "，", "'": "\u066c", "-": "－", "/": "／", ":": "：" };
/** Full-width, Arabic, Persian and Devanagari. */
const OTHER_ZEROS = [0xff10, 0x660, 0x6f0, 0x966];
/** SQLite's parser gives up on deeper nesting. */
const MOST_REPLACED = 10;

function toAscii(text: string, schema: ColumnSchema, dialect: DialectRules, step: SqlStep): string {
  const tables: Record<string, string>[] = [];
  if (hasForm(schema, "guarded")) tables.push({ "": `'="` });
  if (hasForm(schema, "unicode", "other digits")) tables.push(TYPOGRAPHY);
  if (hasForm(schema, "other digits")) {
    const digits = Array.from({ length: 10 }, (_, digit) =>
      String.fromCharCode(...OTHER_ZEROS.map((zero) => zero + digit)),
    );
    tables.push(OTHER_MARKS, Object.fromEntries(digits.entries()));
  }
  const pairs = tables
    .flatMap(Object.entries)
    .flatMap(([plain, odd]) => Array.from<string, string[]>(odd, (one) => [one, plain].map(dialect.text)));
  let plain = text;
  for (let start = 0; start < pairs.length; start += MOST_REPLACED) {
    const role = `ascii${start / MOST_REPLACED + 1}`;
    const some = pairs.slice(start, start + MOST_REPLACED);
    plain = step({
      [role]: `TRIM(${some.reduce((inner, pair) => `REPLACE(${inner}, ${pair.join(", ")})`, plain)})`,
    })[role];
  }
  return plain;
}

function isAmong(value: string, keys: string[], negated: boolean): string {
  if (keys.length === 0) return negated ? "1 = 1" : "1 = 0";
  if (keys.length === 1) return `${value} ${negated ? "<>" : "="} ${keys[0]}`;
  return `${value} ${negated ? "NOT IN" : "IN"} (${keys.join(", ")})`;
}

/** Up to this many digits, a decimal literal converts to the nearest double in every database. */
const SAFE_DECIMAL = /^-?[\d.]{1,15}$/;

/** Databases lower the case of other letters each in its own way, or not at all. */
const hasOtherCases = (text: string): boolean => /(?![A-Za-z])\p{Changes_When_Casemapped}/u.test(text);
const bare = (label: string): string => label.replaceAll("  ", " ").replace(/\.+$/, "");
const key = (label: string): string => bare(label).toLowerCase();

export function syntaxOf(dialect: DialectRules): Syntax {
  const { text, number } = dialect;
  return {
    text,
    number,
    cut: (value) => (SAFE_DECIMAL.test(String(value)) ? String(value) : number(value)),
    key,
    keyCode: (label) => (hasOtherCases(label) ? `LOWER(${text(asciiLower(bare(label)))})` : text(key(label))),
    variants(label) {
      const [lower, upper] = [label.toLowerCase(), label.toUpperCase()];
      const cased = hasOtherCases(label) ? [lower, upper, upper[0] + lower.slice(1)] : [];
      return [...cased, label.normalize("NFD")];
    },
    instant: (value) => `${Math.floor(value)} /* ${formatDate(value)} */`,
    isMissing: (value, negated) => `${value} IS ${negated ? "NOT " : ""}NULL`,
    orMissing: (test, value) =>
      /^\w+$/.test(value) ? `${test} OR ${value} IS NULL` : `COALESCE(${test}, 1 = 1)`,
    isAmong,
    choose: (test, ifSo, otherwise) => choice([[test, ifSo]], otherwise),
    finiteOr: (value, fill) => choice([[`ABS(${value}) < ${number(LARGEST)}`, value]], fill),
  };
}
