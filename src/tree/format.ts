import type { Written } from "../table/table.ts";
import { formatClock } from "../table/values/clock.ts";
import { DAY_MS } from "../table/values/date.ts";
import { formatCount, quoted, withSeparators } from "../table/wording.ts";

export { countOf, formatCount } from "../table/wording.ts";

/** Every digit of a number, with an exponent only where the zeros would be hard to count. */
export function formatExact(value: number): string {
  if (Math.abs(value) === Infinity) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-5 || size >= 1e15)) return value.toExponential().replace("e+", "e");
  // Four digits read well as they are, and may be a year.
  return size < 10_000 ? String(value) : withSeparators(value);
}

/** A measurement to a few significant digits. Digits before the point are never rounded away. */
export function formatNumber(value: number, digits = 4): string {
  const size = Math.abs(value);
  const isLarge = size >= 10 ** digits && size < 1e15;
  return formatExact(isLarge ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** A sum of row weights, which may be in any unit. */
export function formatWeight(weight: number): string {
  return weight >= 100 && weight < 1e15 ? formatCount(Math.round(weight)) : formatNumber(weight, 3);
}

/** To follow a mention of some rows: ', weighted by "w"', or nothing. */
export function weightedBy(column?: string): string {
  return column === undefined ? "" : `, weighted by ${quoted(column)}`;
}

/** A share of 1 as a percentage. Only all is 100%, and only none is 0%. */
export function formatShare(computed: number, decimals = 0): string {
  const share = Number(computed.toFixed(12)); // Weights and fractions of rows can add up to a hair off the whole.
  const step = 10 ** -decimals;
  const percent = share > 0 && share < 1 ? Math.min(Math.max(100 * share, step), 100 - step) : 100 * share;
  return `${percent.toFixed(decimals)}%`;
}

/** A share that may be small, with the decimals that it needs: "12%", "5.2%", "0.04%". */
export function formatRate(rate: number): string {
  return formatShare(rate, decimalsOfRate(rate));
}

export function decimalsOfRate(rate: number): number {
  if (rate === 0 || rate >= 0.0995) return 0;
  return rate < 0.001 ? 2 : 1;
}

/** An instant in ISO order and UTC, without the parts of the time that are zero. */
export function formatDate(milliseconds: number): string {
  const date = new Date(Math.floor(milliseconds));
  if (Number.isNaN(date.getTime())) return formatExact(milliseconds);
  const [day, time] = date.toISOString().slice(0, -1).split("T");
  const shortTime = time.replace(/(:00)?\.000$/, "");
  return shortTime === "00:00" ? day : `${day} ${shortTime}`;
}

const SPANS = [
  ["day", DAY_MS],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
] as const;

/** A length of time, given in milliseconds: "12.5 days". */
export function formatSpan(milliseconds: number, digits = 3): string {
  const [unit, length] =
    SPANS.find(([, length]) => milliseconds >= length) ?? SPANS[milliseconds === 0 ? 0 : 3];
  const amount = formatNumber(milliseconds / length, digits);
  return `${amount} ${unit}${amount === "1" ? "" : "s"}`;
}

/** One exact value of a number or date column. */
export function formatValue(value: number, { type, clock }: Written): string {
  if (clock) return formatClock(value, clock);
  return type === "date" ? formatDate(value) : formatExact(value);
}
