import type { ColumnSchema } from "../../table/table.ts";
import { hasForm, hasMarks, longestFirst } from "../notation.ts";
import { DIGITS, type DialectRules, type Parse } from "./dialect.ts";
import { choice, without } from "./lines.ts";
import type { SqlStep } from "./steps.ts";

/** Stands in for an infinity, which MySQL lacks and SQLite cannot read. */
export const LARGEST = Number.MAX_VALUE;

export function isPlainNumber(schema: ColumnSchema): boolean {
  return !hasMarks(schema) && !schema.forms && !schema.fractions;
}

/** `isText` tells a number that was written from one that the loader has already read. */
export function parseNumber(
  text: string,
  isText: string,
  schema: ColumnSchema,
  dialect: DialectRules,
  step: SqlStep,
): Parse {
  const { ltrim, rtrim, join, find, length, types } = dialect;
  const { decimal = ".", thousands = [], units = [], pointed } = schema;
  const toNumber = (digits: string): string => `CAST(${digits} AS ${types.number})`;
  const checks: string[] = [];

  const isSpaced =
    units.length > 0 || thousands.includes(" ") || hasForm(schema, "parentheses", "trailing minus", "limit");
  const dropped = [
    ...longestFirst(units),
    ...(isSpaced ? " " : ""),
    ...thousands.filter((mark) => mark === "'"),
  ];
  let bare = text;
  if (dropped.length > 0) ({ bare } = step({ bare: without(text, ...dropped.map(dialect.text)) }));
  // Dropping metres twice would turn millimetres into metres.
  if (units.includes("m")) checks.push(`${text} NOT LIKE '%mm%'`);

  const signs: [string, string][] = [];
  if (hasForm(schema, "parentheses"))
    signs.push([`${bare} LIKE '(%)'`, join("'-'", ltrim(rtrim(bare, ")"), "("))]);
  if (hasForm(schema, "trailing minus")) signs.push([`${bare} LIKE '%-'`, join("'-'", rtrim(bare, "-"))]);
  let signed = hasForm(schema, "limit") ? ltrim(bare, "<>≤≥=") : bare;
  if (signs.length > 0 || signed !== bare) ({ signed } = step({ signed: choice(signs, signed) }));

  let digits = signed;
  if (hasMarks(schema)) {
    const other = decimal === "." ? "," : ".";
    const withPoint = (number: string, mark: string): string =>
      mark === "," ? `REPLACE(${number}, ',', '.')` : number;
    const isGrouped =
      `${join(signed, `'${decimal}'`)} LIKE '%_${other}___${decimal}%' AND ${signed} NOT LIKE '%${decimal}%${other}%'` +
      ` AND ${find}(${ltrim(signed, "-+")}, '${other}') <= 4 AND ${ltrim(signed, "-+")} NOT LIKE '0%'`;
    const ways: [string, string][] = [[isGrouped, withPoint(without(signed, `'${other}'`), decimal)]];
    if (decimal === ",") ways.unshift([`NOT ${isText}`, signed]);
    if (hasForm(schema, "other mark"))
      ways.push([
        `${signed} LIKE '%${other}%' OR ${signed} LIKE '%${decimal}___${decimal}%'`,
        withPoint(without(signed, `'${decimal}'`), other),
      ]);
    ({ digits } = step({ digits: choice(ways, withPoint(signed, decimal)) }));
  }

  const read = toNumber(digits);
  const cases: [string, string][] = [];
  let isValid = dialect.isNumber(digits);
  if (hasForm(schema, "infinite")) {
    const isInfinite = `${ltrim(dialect.lower(digits), "-+")} IN ('inf', 'infinity', ${dialect.text("∞")})`;
    cases.push(
      [`${isInfinite} AND ${digits} LIKE '-%'`, dialect.number(-LARGEST)],
      [isInfinite, dialect.number(LARGEST)],
    );
    isValid = `(${isValid} OR ${isInfinite})`;
  }
  if (pointed && pointed.beside !== "fractions") {
    // The loader took 5.833 for less than six. With fractions, it would have left the column as text.
    const isSmall = `NOT ${isText} AND ABS(${read}) >= 1 AND ABS(${read}) < ${pointed.below}`;
    const isWhole = `${read} = ROUND(${read})`;
    cases.push([
      pointed.beside === "whole" ? `${isSmall} AND NOT ${isWhole}` : isSmall,
      `ROUND(1000 * ${read})`,
    ]);
    if (pointed.beside === "round")
      checks.push(`CASE WHEN ${isText} THEN 1 = 1 ELSE NOT (${isSmall} AND ${isWhole}) END`);
  }
  if (schema.fractions)
    cases.push([`NOT ${isText}`, `ROUND(${dialect.number(1e14)} * ${read}) / ${dialect.number(1e12)}`]);
  if (hasForm(schema, "limit")) {
    // Below a limit is half of it. Otherwise it is one step past, in the last digit written.
    const starts = (...marks: string[]): string =>
      `SUBSTR(${bare}, 1, 1) IN (${marks.map(dialect.text).join(", ")})`;
    const places = `${length}(SUBSTR(${digits}, ${find}(${join(digits, "'.'")}, '.') + 1))`;
    const last = toNumber(join("'1e-'", `CAST(${places} AS ${types.text})`));
    cases.push(
      [`${starts("<", "≤")} AND ${read} > 0`, `${read} / 2`],
      [starts("<", "≤"), `${read} - ${last}`],
      [starts(">", "≥"), `${read} + ${last}`],
    );
  }
  return { isValid: [isValid, ...checks].join(" AND "), value: choice(cases, read) };
}

/** A duration or a time of day, to seconds. */
export function parseClock(cell: string, clock: string, dialect: DialectRules, step: SqlStep): Parse {
  const { find, ltrim, rtrim, lower, types, withoutDay } = dialect;
  // Minutes and seconds that were loaded as a time of day have become hours and minutes, so they stay an error.
  const loaded = withoutDay && !clock.startsWith("m") ? withoutDay(cell) : cell;
  const isTwelveHour = clock.endsWith("AM");
  const unsigned = ltrim(`REPLACE(${loaded}, ',', '.')`, "-");
  const { time } = step({ time: isTwelveHour ? rtrim(lower(unsigned), "apm. ") : unsigned });
  const colon = `${find}(${time}, ':')`;
  const field = (part: string): string => `CAST(${part} AS ${types.number})`;
  const first = field(`SUBSTR(${time}, 1, ${colon} - 1)`);
  const lead = isTwelveHour ? `(${first} + ${halfDays(lower(cell), first, "%")})` : first;
  const three = `3600 * ${lead} + 60 * ${field(`SUBSTR(${time}, ${colon} + 1, 2)`)} + ${field(`SUBSTR(${time}, ${colon} + 4)`)}`;
  const two = `${clock.startsWith("m") ? 1 : choice([[`${time} LIKE '%.%'`, "1"]], "60")} * (60 * ${lead} + ${field(`SUBSTR(${time}, ${colon} + 1)`)})`;
  const sign = choice([[`${cell} LIKE '-%'`, "-1"]], "1");
  return {
    isValid: `${time} LIKE '_%:__%' AND ${ltrim(time, `${DIGITS}:.`)} = ''`,
    value: `${sign} * ROUND(1000000 * ${choice([[`${time} LIKE '%:%:%'`, three]], two)}) / 1000000`,
    isRefused: `${time} NOT LIKE '%:%:%' AND ${time} NOT LIKE '%.%' AND ${first} > 0`,
  };
}

/** The hours that "am" or "pm" adds to the hour of a twelve-hour clock. `before` is the pattern of what precedes it. */
export function halfDays(text: string, hour: string, before = ""): string {
  return choice(
    [
      [`${text} LIKE '${before}p%' AND ${hour} < 12`, "12"],
      [`${text} LIKE '${before}a%' AND ${hour} = 12`, "-12"],
    ],
    "0",
  );
}
