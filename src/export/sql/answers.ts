// A linear leaf's number as a date or a time, by arithmetic alone, since the databases share no function for it.
import type { ColumnSchema } from "../../table/table.ts";
import type { DialectRules } from "./dialect.ts";
import { choice } from "./lines.ts";
import type { SqlStep } from "./steps.ts";

/** Of whole numbers. Not every SQLite has `FLOOR`. */
const quotient = (dividend: string, divisor: number): string =>
  `ROUND((${dividend} + 0.5) / ${divisor} - 0.5)`;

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

/** Years start in March, which puts the leap day last, and `julian` adds back the leap days that centuries skip. */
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
  const { centuries, rest } = step({
    centuries: quotient(`4 * (${days} + 719468) + 3`, 146097),
    rest: `${seconds} - 86400 * ${days}`,
  });
  const { julian } = step({ julian: `${days} + 719468 + ${centuries} - ${quotient(centuries, 4)}` });
  const { years } = step({ years: quotient(`4 * ${julian} + 3`, 1461) });
  const { elapsed } = step({ elapsed: `${julian} - ${quotient(`1461 * ${years}`, 4)}` });
  const { months } = step({ months: quotient(`5 * ${elapsed} + 2`, 153) });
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
    digits(`${years} + ${quotient(months, 10)}`, 4, dialect),
    "'-'",
    two(`${months} + 3 - 12 * ${quotient(months, 10)}`),
    "'-'",
    two(`${elapsed} - ${quotient(`153 * ${months} + 2`, 5)} + 1`),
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
