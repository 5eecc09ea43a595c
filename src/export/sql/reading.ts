import { quoted } from "../../table/wording.ts";
import { formatDate } from "../../tree/format.ts";
import type { CodeInput, Syntax } from "../expressions.ts";
import { ownMissing, USUAL_MISSING } from "../spellings.ts";
import type { DialectRules, Parse } from "./dialect.ts";

/** One column, whatever type it was loaded with, as a number, an instant or a label's key. */
export interface SqlReading {
  /** For a number or a date. A missing label has a key like any other. */
  isMissing?: string;
  value: string;
  /** Where some cells have no right `value`: the test that the others pass, and what stops the query. */
  check?: { isValid: string; failure: string };
}

export function readingOf({ schema, keys }: CodeInput, dialect: DialectRules): SqlReading {
  // Without the table's name, SQLite would take a misspelt column for a string and carry on.
  const stored = `data.${dialect.name(schema.name)}`;
  const text = `TRIM(${dialect.toText(stored)})`;
  const filled = `COALESCE(${text}, '')`;
  const { isAmong } = syntaxOf(dialect);
  const check = (isValid: string, problem: string): SqlReading["check"] => ({
    isValid,
    failure: dialect.fail(`${quoted(schema.name)} ${problem}`, text),
  });
  if (keys) {
    const { shared, damaged } = keys;
    const folded = dialect.withoutDots(`LOWER(REPLACE(${filled}, '  ', ' '))`);
    return {
      value:
        shared.length > 0
          ? `CASE WHEN ${isAmong(folded, shared, false)} THEN ${filled} ELSE ${folded} END`
          : folded,
      check: damaged.length > 0 ? check(isAmong(filled, damaged, true), "must be loaded as text") : undefined,
    };
  }
  const isDate = schema.type === "date";
  const cell = { schema, stored, text };
  const { isValid, value } = schema.clock
    ? parseClock(text, schema.clock, dialect)
    : isDate
      ? dialect.parseDate(cell)
      : dialect.parseNumber(cell);
  return {
    isMissing: isAmong(filled, [...USUAL_MISSING, ...ownMissing(schema)].map(dialect.text), false),
    value,
    check: check(isValid, `is not ${schema.clock ? "a time" : isDate ? "an ISO date" : "a plain number"}`),
  };
}

/** A duration or a time of day, to seconds. */
function parseClock(
  loaded: string,
  clock: string,
  { find, types, parseNumber, withoutDay }: DialectRules,
): Parse {
  // Minutes and seconds that were loaded as a time of day have become hours and minutes, so they stay an error.
  const cell = withoutDay && !clock.startsWith("m") ? withoutDay(loaded) : loaded;
  const isTwelveHour = clock.endsWith("AM");
  const text = isTwelveHour ? `TRIM(REPLACE(REPLACE(UPPER(${cell}), 'AM', ''), 'PM', ''))` : cell;
  const colon = `${find}(${text}, ':')`;
  const field = (part: string): string => `CAST(${part} AS ${types.number})`;
  const first = field(`SUBSTR(${text}, 1, ${colon} - 1)`);
  const half = `CASE WHEN UPPER(${cell}) LIKE '%PM' AND ${first} < 12 THEN 12 WHEN UPPER(${cell}) LIKE '%AM' AND ${first} = 12 THEN -12 ELSE 0 END`;
  const lead = isTwelveHour ? `(${first} + ${half})` : first;
  const three = `3600 * ${lead} + 60 * ${field(`SUBSTR(${text}, ${colon} + 1, 2)`)} + ${field(`SUBSTR(${text}, ${colon} + 4)`)}`;
  const two = `${clock.startsWith("m") ? 1 : 60} * (60 * ${lead} + ${field(`SUBSTR(${text}, ${colon} + 1)`)})`;
  const digits = `REPLACE(${text}, ':', '')`;
  return {
    isValid: `${colon} > 1 AND (${parseNumber({ stored: digits, text: digits }).isValid})`,
    value: `ROUND(1000 * CASE WHEN ${text} LIKE '%:%:%' THEN ${three} ELSE ${two} END) / 1000`,
  };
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
    keyCode: (label) => (hasOtherCases(label) ? `LOWER(${text(bare(label))})` : text(key(label))),
    variants(label) {
      const [lower, upper] = [label.toLowerCase(), label.toUpperCase()];
      const cased = hasOtherCases(label) ? [lower, upper, upper[0] + lower.slice(1)] : [];
      return [...cased, label.normalize("NFD")];
    },
    instant: (value) => `${Math.floor(value)} /* ${formatDate(value)} */`,
    isMissing: (value, negated) => `${value} IS ${negated ? "NOT " : ""}NULL`,
    orMissing: (test, value) =>
      /^\w+$/.test(value) ? `${test} OR ${value} IS NULL` : `COALESCE(${test}, 1 = 1)`,
    isAmong(value, keys, negated) {
      if (keys.length === 0) return negated ? "1 = 1" : "1 = 0";
      if (keys.length === 1) return `${value} ${negated ? "<>" : "="} ${keys[0]}`;
      return `${value} ${negated ? "NOT IN" : "IN"} (${keys.join(", ")})`;
    },
    choose: (test, ifSo, otherwise) => `CASE WHEN ${test} THEN ${ifSo} ELSE ${otherwise} END`,
    // Only a finite number is zero away from itself.
    finiteOr: (value, fill) => `CASE WHEN ${value} - ${value} = 0 THEN ${value} ELSE ${fill} END`,
  };
}
