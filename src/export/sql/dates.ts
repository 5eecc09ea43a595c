// SQLite has no regular expressions, so a date is taken apart by trimming, in the same way for every database.
import type { ColumnSchema } from "../../table/table.ts";
import { assumedOffset, hasForm, monthNames, refusalOf, twoDigits, zoneNames } from "../notation.ts";
import { DIGITS, type DialectRules, type Parse } from "./dialect.ts";
import { asciiLower, caseOf, choice, type Lines, without } from "./lines.ts";
import { halfDays } from "./numbers.ts";
import type { SqlStep } from "./steps.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const WEEKDAYS = "'mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'";
const NO_SUCH_DAYS = "'02-30', '02-31', '04-31', '06-31', '09-31', '11-31'";

/** To milliseconds since 1970. */
export function parseDate(
  text: string,
  stored: string,
  schema: ColumnSchema,
  dialect: DialectRules,
  step: SqlStep,
): Parse {
  const isIso =
    !schema.unreadable &&
    !hasForm(schema, "numeric", "named", "no day", "compact", "twelve hours", "zone name");
  const { iso, checks, hours } = isIso
    ? { iso: text, checks: [], hours: "" }
    : toIso(text, schema, dialect, step);
  const parsed = dialect.parseDate(iso);
  const assumes = assumedOffset(schema);
  const hasNoZone = `${dialect.ltrim(`SUBSTR(${iso}, 17)`, `${DIGITS}:.`)} = ''`;
  const hasOffset = `REPLACE(${dialect.rtrim(`SUBSTR(${iso}, 17)`, "0:")}, '-', '+') LIKE '%+_%'`;
  const offset = assumes && choice([[hasNoZone, String(Date.parse(`1970-01-01T00:00${assumes}`))]], "0");
  const value = [parsed.value, hours && `3600000 * ${hours}`, offset].filter(Boolean).join(" + ");

  const others = countedDates(text, schema, dialect);
  const instant = schema.zoned ? dialect.instantIn?.(stored, schema.name) : undefined;
  if (instant) others.push(instant);
  if (instant?.isSure) checks.push(`(${instant.isSure} OR NOT ${hasNoZone})`);
  const isValid = [`(${parsed.isValid})`, ...checks].join(" AND ");
  const lacksZone = instant ? `${hasNoZone} AND NOT ${instant.isValid}` : hasNoZone;
  return {
    isValid: [...others.map((other) => other.isValid), isValid].join(" OR "),
    value: choice(
      others.map((other) => [other.isValid, other.value]),
      value,
    ),
    isRefused: refusalOf(schema) === "offset" ? hasOffset : lacksZone,
  };
}

/** A spreadsheet's count of days, or Unix time in seconds or milliseconds. */
function countedDates(text: string, schema: ColumnSchema, { isNumber, types }: DialectRules): Parse[] {
  const digits = `REPLACE(${text}, ',', '.')`;
  const count = `CAST(${digits} AS ${types.number})`;
  const between = (least: string, most: string, value: string): Parse => ({
    isValid: choice([[isNumber(digits), `${count} >= ${least} AND ${count} < ${most}`]], "1 = 0"),
    value: `ROUND(${value})`,
  });
  return [
    ...(hasForm(schema, "serial") ? [between("1e4", "1e5", `86400000 * (${count} - 25569)`)] : []),
    ...(hasForm(schema, "unix")
      ? [between("1e8", "1e10", `1000 * ${count}`), between("1e11", "1e13", count)]
      : []),
  ];
}

/** ISO text, the tests that it names a real day, and any hours that are still to be added. */
function toIso(
  text: string,
  schema: ColumnSchema,
  dialect: DialectRules,
  step: SqlStep,
): { iso: string; checks: string[]; hours?: string } {
  const { join, lower } = dialect;
  // A typed note may have a colon.
  const time =
    schema.dateOnly && !schema.unreadable ? undefined : splitTime(lower(text), schema, dialect, step);
  const { year, month, day } = splitDay(time?.date ?? lower(text), schema, dialect, step);
  const { firstYear } = schema;
  const century = (first: number): string =>
    choice(
      [
        [`${dialect.length}(${year}) <> 2`, "''"],
        [`${year} < '${twoDigits(first % 100)}'`, `'${Math.floor(first / 100) + 1}'`],
      ],
      `'${Math.floor(first / 100)}'`,
    );
  const date = [
    ...(firstYear ? [century(firstYear)] : []),
    year,
    "'-'",
    padded(month, dialect),
    "'-'",
    padded(day, dialect),
  ];
  // A loader that reads the dates gives them back as ISO, perhaps with a time.
  const { iso } = step({
    iso: time ? join(...date, time.iso) : choice([[`${text} LIKE '____-__-__%'`, text]], join(...date)),
  });

  const checks = [`SUBSTR(${iso}, 6, 2) BETWEEN '01' AND '12'`, `SUBSTR(${iso}, 9, 2) BETWEEN '01' AND '31'`];
  // A slip must become missing. In other columns the database's own error will do.
  if (schema.unreadable) {
    checks.push(...["//", "..", "--"].map((slip) => `${text} NOT LIKE '%${slip}%'`));
    const isLeap = `CAST(${join("'0'", year)} AS DECIMAL) % 4 = 0`;
    checks.push(
      choice([[`${iso} LIKE '____-02-29%'`, isLeap]], `SUBSTR(${iso}, 6, 5) NOT IN (${NO_SUCH_DAYS})`),
    );
  }
  return { iso, checks, hours: time?.hours };
}

const padded = (field: string, { join, length }: DialectRules): string =>
  join(`SUBSTR('0', ${length}(${field}))`, field);

/** The digits at a text's start, and those at its end. */
function endsOf(text: string, { ltrim, rtrim, length }: DialectRules): { first: string; last: string } {
  return {
    first: `SUBSTR(${text}, 1, ${length}(${text}) - ${length}(${ltrim(text, DIGITS)}))`,
    last: `SUBSTR(${text}, ${length}(${rtrim(text, DIGITS)}) + 1)`,
  };
}

/** The time starts with the digits before the first colon. */
function splitTime(
  cell: string,
  schema: ColumnSchema,
  dialect: DialectRules,
  step: SqlStep,
): { date: string; iso: string; hours?: string } {
  const { ltrim, rtrim, join, find, length, types } = dialect;
  const colon = `${find}(${join(cell, "':'")}, ':')`;
  let { head, tail } = step({ head: `SUBSTR(${cell}, 1, ${colon} - 1)`, tail: `SUBSTR(${cell}, ${colon})` });
  if (hasForm(schema, "named")) {
    // In "Mar 25 14:30 2024", the year moves to the front.
    const endsInYear = `${tail} LIKE '% ____' AND ${rtrim(tail, DIGITS)} LIKE '% '`;
    ({ front: head, back: tail } = step({
      front: choice([[endsInYear, join(endsOf(tail, dialect).last, "' '", head)]], head),
      back: choice([[endsInYear, rtrim(tail, DIGITS)]], tail),
    }));
  }
  const rest = ltrim(tail, `${DIGITS}:.,`);
  const words = without(rest, "'.'", "' '", "'uhr'");
  const { date, hour, minutes, suffix, offset } = step({
    date: choice([[`${tail} = ''`, head]], rtrim(rtrim(head, DIGITS), "at ,")),
    hour: endsOf(head, dialect).last,
    minutes: `REPLACE(SUBSTR(${tail}, 1, ${length}(${tail}) - ${length}(${rest})), ',', '.')`,
    suffix: words,
    offset: rtrim(ltrim(words, LETTERS), `${LETTERS}()`),
  });
  const isTwelveHour = hasForm(schema, "twelve hours");
  const name = isTwelveHour ? without(suffix, "'am'", "'pm'") : suffix;
  const named = (hasForm(schema, "zone name") ? zoneNames() : []).map(
    ([hours, names]) =>
      `WHEN ${name} IN (${names.map((word) => `'${word.toLowerCase()}'`).join(", ")}) THEN '${hours}'`,
  );
  const { zone } = step({
    zone: caseOf(
      [
        `WHEN ${name} IN ('z', 'utc', 'gmt') THEN 'Z'`,
        ...named,
        `WHEN ${join(offset, "':'")} LIKE '__:%' THEN ${join(`SUBSTR(${offset}, 1, 1)`, "'0'", `SUBSTR(${offset}, 2)`)}`,
        `WHEN ${offset} <> '' THEN ${offset}`,
      ],
      name,
    ),
  });
  return {
    date,
    iso: choice([[`${minutes} = ''`, "''"]], join("' '", padded(hour, dialect), minutes, zone)),
    hours: isTwelveHour ? halfDays(suffix, `CAST(${join("'0'", hour)} AS ${types.number})`) : undefined,
  };
}

/** A date has up to three runs of digits, and perhaps a month's name. */
function splitDay(
  cell: string,
  schema: ColumnSchema,
  dialect: DialectRules,
  step: SqlStep,
): Record<"year" | "month" | "day", string> {
  const { ltrim, rtrim, length } = dialect;
  const names = hasForm(schema, "named") ? monthNames(schema) : [];
  const spellingsOf = (name: string): string[] => [
    ...new Set([name, name.toUpperCase(), name[0].toUpperCase() + name.slice(1)].map(asciiLower)),
  ];
  const letters =
    names.length > 0 ? `${LETTERS}áéíóúçºг${names.flatMap(([name]) => spellingsOf(name)).join("")}` : "";
  const filler = [...new Set(`${letters} ,./年月日년월일-`)].join("");
  const afterWeekday = letters
    ? ltrim(cell, filler)
    : choice([[`SUBSTR(${cell}, 1, 3) IN (${WEEKDAYS})`, ltrim(cell, `${LETTERS} ,.`)]], cell);
  const { fields } = step({ fields: rtrim(afterWeekday, filler) });
  const inner = rtrim(ltrim(fields, DIGITS), DIGITS);
  const months = names.map(([name, month]) => {
    const tests = spellingsOf(name).map((spelling) => `${cell} LIKE ${dialect.text(`%${spelling}%`)}`);
    return `WHEN ${tests.join(" OR ")} THEN '${month}'`;
  });
  const { first, middle, last, named } = step({
    ...endsOf(fields, dialect),
    middle: rtrim(ltrim(inner, filler), filler),
    ...(months.length > 0 && { named: caseOf(months, "''") }),
  } as Record<"first" | "middle" | "last" | "named", string | Lines>);

  const [isOne, isYearFirst] = [`${first} = ${fields}`, `${length}(${first}) = 4`];
  const layouts: [test: string, year: string, month: string, day: string][] = [];
  if (named) {
    const isNamed = `${named} <> '' AND ${middle} = ''`;
    if (hasForm(schema, "no day")) layouts.push([`${isNamed} AND ${isOne}`, first, named, "'1'"]);
    layouts.push(
      [`${isNamed} AND ${isYearFirst}`, first, named, last],
      [`${isNamed} AND NOT ${isOne}`, last, named, first],
    );
  }
  if (hasForm(schema, "compact"))
    layouts.push([
      `${length}(${first}) = 8`,
      `SUBSTR(${first}, 1, 4)`,
      `SUBSTR(${first}, 5, 2)`,
      `SUBSTR(${first}, 7)`,
    ]);
  if (hasForm(schema, "no day")) {
    layouts.push(
      [`${isOne} AND ${isYearFirst}`, first, "'1'", "'1'"],
      [`${middle} = '' AND ${isYearFirst}`, first, last, "'1'"],
      [`${middle} = '' AND ${length}(${last}) = 4`, last, first, "'1'"],
    );
  }
  const { dateOrder } = schema;
  if (dateOrder) {
    const [year, month, day] = [..."ymd"].map((field) => [first, middle, last][dateOrder.indexOf(field)]);
    layouts.push([`${length}(${first}) <= 2`, year, month, day]);
  }
  if (layouts.length === 0) return { year: first, month: middle, day: last };
  const field = (place: number, otherwise: string): string =>
    choice(
      layouts.map((layout) => [layout[0], layout[place]]),
      otherwise,
    );
  return step({ year: field(1, first), month: field(2, middle), day: field(3, last) });
}
