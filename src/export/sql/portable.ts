// SQL that SQLite and DuckDB both run. They share no date function, no regular expression and no way to raise an error.
import { DIGITS, type DialectRules, STANDARD } from "./dialect.ts";

const DAY = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]";

export const PORTABLE: DialectRules = {
  ...STANDARD,
  label: "SQLite and DuckDB",
  loaders: ["sqlite", "duckdb"],
  fence: "LIMIT 1e18 OFFSET 0",
  // Both refuse a malformed JSON path, and quote it.
  fail: (message, text) => `JSON_EXTRACT('{}', ${STANDARD.text(`$ ${message}: `)} || ${text})`,
  isNumber(text) {
    const exponent = ["+-", DIGITS, ".", DIGITS].reduce(STANDARD.ltrim, text);
    return (
      `LTRIM(${text}, '+-.') GLOB '[0-9]*' AND ${text} GLOB '*[0-9.]' AND NOT ${text} GLOB '?[+-]*'` +
      ` AND ${text} NOT LIKE '%..%' AND UPPER(RTRIM(${exponent}, '${DIGITS}')) IN ('', 'E', 'E+', 'E-')`
    );
  },
  // SQLite casts any text to a number, but finds the two equal only if the text is one. A long integer may be rounded.
  parseStored: (stored, text) => ({
    isValid: `CAST(${stored} AS DOUBLE) = ${stored} OR LTRIM(${text}, '${DIGITS}') = ''`,
    value: `CAST(${stored} AS DOUBLE)`,
  }),
  parseDate: (text) => ({
    isValid:
      `${text} GLOB '${DAY}' OR ${text} GLOB '${DAY}[T ][0-2][0-9]:[0-5][0-9]*'` +
      ` AND LTRIM(${text}, '${DIGITS}-+:. TZ') = ''`,
    value: epochMilliseconds(text),
  }),
};

const DAYS_FROM_YEAR_ZERO_TO_1970 = 719_469;

/**
 * ISO text as milliseconds since 1970. Years start in March, which puts the leap day last, and shifts stand in for
 * whole-number division, on which the two disagree: `n * 5243 >> 19` is `n / 100` for any four-digit year.
 */
function epochMilliseconds(text: string): string {
  const field = (start: number, length = 2): string =>
    `CAST('0' || SUBSTR(${text}, ${start}, ${length}) AS INTEGER)`;
  const year = `(${field(1, 4)} - CAST(${field(6)} < 3 AS INTEGER))`;
  const days =
    `((${year} * 1461) >> 2) - ((${year} * 5243) >> 19) + ((${year} * 5243) >> 21)` +
    ` + (((${field(6)} + 9) % 12 * 979 + 18) >> 5) + ${field(9)} - ${DAYS_FROM_YEAR_ZERO_TO_1970}`;
  // After the minutes come any seconds, and then any zone.
  const tail = `SUBSTR(${text}, 17)`;
  const zone = `LTRIM(${tail}, '${DIGITS}:.')`;
  const seconds = `CAST('0' || LTRIM(REPLACE(${tail}, ${zone}, ''), ':') AS DOUBLE)`;
  const hhmm = `CAST(SUBSTR(REPLACE(LTRIM(${zone}, ' Z'), ':', '') || '00', 1, 5) AS INTEGER)`;
  const offset = `36e3 * ${hhmm} + 24e3 * (${hhmm} % 100)`;
  return `(864e5 * (${days}) + 36e5 * ${field(12)} + 6e4 * ${field(15)} + ROUND(1e3 * ${seconds}) - (${offset}))`;
}
