// The calendar by arithmetic alone, since the databases share no function for it.
import type { SqlStep } from "./steps.ts";

/** Of whole numbers, rounded down. Not every SQLite has `FLOOR`. */
export const quotient = (dividend: string, divisor: number): string =>
  `ROUND((${dividend} + 0.5) / ${divisor} - 0.5)`;

/**
 * The date that lies some whole `days` after the start of 1970. Years start in March, which puts the leap day last, and
 * `julian` adds back the leap days that centuries skip.
 */
export function calendarOf(days: string, step: SqlStep): Record<"year" | "month" | "day", string> {
  const { centuries } = step({ centuries: quotient(`4 * (${days} + 719468) + 3`, 146097) });
  const { julian } = step({ julian: `${days} + 719468 + ${centuries} - ${quotient(centuries, 4)}` });
  const { years } = step({ years: quotient(`4 * ${julian} + 3`, 1461) });
  const { elapsed } = step({ elapsed: `${julian} - ${quotient(`1461 * ${years}`, 4)}` });
  const { months } = step({ months: quotient(`5 * ${elapsed} + 2`, 153) });
  return {
    year: `${years} + ${quotient(months, 10)}`,
    month: `${months} + 3 - 12 * ${quotient(months, 10)}`,
    day: `${elapsed} - ${quotient(`153 * ${months} + 2`, 5)} + 1`,
  };
}
