// A linear leaf's number as a date or a time, by arithmetic alone, since the databases share no function for it.

import type { ColumnSchema } from "../../table/table.ts";
import { calendarOf, quotient } from "./calendar.ts";
import type { DialectRules } from "./dialect.ts";
import { choice } from "./lines.ts";
import type { SqlStep } from "./steps.ts";

/** The last `width` digits. */
const digits = (value: string, width: number, { types }: DialectRules): string =>
  `SUBSTR(CAST(CAST(${value} + ${10 ** width} AS ${types.integer}) AS ${types.text}), 2)`;

/** As `predictedValue` writes it. */
export function writtenAnswer(
  value: string,
  target: ColumnSchema,
  dialect: DialectRules,
  step: SqlStep,
): string {
  return target.clock
    ? writtenClock(value, target.clock, dialect, step)
    : writtenDate(value, target, dialect, step);
}

function writtenDate(
  value: string,
  { dateOnly, zoned }: ColumnSchema,
  dialect: DialectRules,
  step: SqlStep,
): string {
  const { seconds } = step({
    seconds: dateOnly ? `86400 * ROUND(${value} / 86400000)` : `ROUND(${value} / 1000)`,
  });
  const { days } = step({ days: quotient(seconds, 86400) });
  const { year, month, day } = calendarOf(days, step);
  const rest = `(${seconds} - 86400 * ${days})`;
  const [hours, minutes] = [quotient(rest, 3600), quotient(rest, 60)];
  const two = (field: string): string => digits(field, 2, dialect);
  const time = [
    "'T'",
    two(hours),
    "':'",
    two(`${minutes} - 60 * ${hours}`),
    "':'",
    two(`${rest} - 60 * ${minutes}`),
  ];
  return dialect.join(
    digits(year, 4, dialect),
    "'-'",
    two(month),
    "'-'",
    two(day),
    ...(dateOnly ? [] : [...time, ...(zoned ? ["'Z'"] : [])]),
  );
}

function writtenClock(value: string, clock: string, dialect: DialectRules, step: SqlStep): string {
  const { join, rtrim, types } = dialect;
  // Some databases would round a half to the even side.
  const { total } = step({ total: `ROUND(1000 * ABS(${value}) + 0.000001)` });
  const { hours, minutes, seconds } = step({
    hours: quotient(total, 3_600_000),
    minutes: quotient(total, 60_000),
    seconds: quotient(total, 1000),
  });
  const two = (field: string): string => digits(field, 2, dialect);
  const lead = (field: string): string =>
    choice(
      clock.indexOf(":") === 2 ? [[`${field} < 10`, two(field)]] : [],
      `CAST(CAST(${field} AS ${types.integer}) AS ${types.text})`,
    );
  const fraction = rtrim(rtrim(join("'.'", digits(`${total} - 1000 * ${seconds}`, 3, dialect)), "0"), ".");
  const { tail } = step({ tail: join("':'", two(`${seconds} - 60 * ${minutes}`), fraction) });
  const isTwelveHour = clock.endsWith("AM");
  const long = join(
    lead(isTwelveHour ? `${hours} - 12 * ${quotient(`${hours} - 1`, 12)}` : hours),
    "':'",
    two(`${minutes} - 60 * ${hours}`),
    choice(clock.includes(":ss") ? [] : [[`${tail} = ':00'`, "''"]], tail),
    ...(isTwelveHour ? [choice([[`${hours} < 12`, "' AM'"]], "' PM'")] : []),
  );
  const short: [string, string][] = clock.startsWith("m")
    ? [[`${minutes} < 100`, join(lead(minutes), tail)]]
    : [];
  return join(choice([[`${value} < 0`, "'-'"]], "''"), choice(short, long));
}
