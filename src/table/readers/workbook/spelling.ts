// A stored number as its format shows it, but with all its digits, and spelled so that it cannot be read in two ways.
import { format, isDateFormat } from "numfmt";
import type { DecimalMark } from "../../table.ts";
import { type Clock, formatClock } from "../../values/clock.ts";
import { DAY_MS } from "../../values/date.ts";
import { clockOfFormats, type Format, GENERAL, MARCH_1900, UNIX_EPOCH } from "./formats.ts";

/** Spells the number in a row of one column. */
export type Speller = (value: number, row: number) => string;

const YEAR_10000 = Date.UTC(10000, 0);
const MOST_REMEMBERED = 50_000;

/** All its times take one pattern, so that no "3:20" is minutes beside another that is hours. */
export function spellerFor(
  formats: (Format | undefined)[],
  epoch: number,
  decimal: DecimalMark = ".",
): Speller {
  const clock = clockOfFormats(formats);
  const spellers = new Map<Format, (value: number) => string>();
  return (value, row) => {
    const shown = formats[row] ?? GENERAL;
    if (shown.kind === "number") return numberText(value, decimal);
    if (!spellers.has(shown)) spellers.set(shown, spellerOf(shown, epoch, decimal, clock));
    return spellers.get(shown)?.(value) as string;
  };
}

function spellerOf(
  shown: Format,
  epoch: number,
  decimal: DecimalMark,
  clock?: Clock,
): (value: number) => string {
  const number = (value: number): string => numberText(value, decimal);
  switch (shown.kind) {
    case "number":
      return number;
    case "percent":
      return (value) => `${number(hundredfold(value))}%`;
    case "amount":
      return (value) => (value < 0 ? "-" : "") + shown.before + number(Math.abs(value)) + shown.after;
    case "date":
      return dateSpeller(epoch);
    case "time":
      return (value) => formatClock((Math.round(value * DAY_MS) % DAY_MS) / 1000, clock ?? shown.clock);
    case "elapsed":
      return (value) => formatClock((value * DAY_MS) / 1000, clock ?? shown.clock);
    case "label":
      return labelSpeller(shown.code, epoch, number);
  }
}

function numberText(value: number, decimal: DecimalMark): string {
  const text = String(value);
  // With three decimals, it could pass for thousands.
  const isAmbiguous = text[text.length - 4] === "." && Math.abs(value) >= 1 && Math.abs(value) < 1000;
  const plain = isAmbiguous ? `${text}0` : text;
  return decimal === "." ? plain : plain.replace(".", decimal);
}

/** Without the error of binary arithmetic, by which 100 × 0.07 is 7.000000000000001. */
function hundredfold(share: number): number {
  const rounded = Math.round(share * 1e12) / 1e10;
  return Math.abs(rounded - 100 * share) <= 4 * Number.EPSILON * Math.abs(rounded) ? rounded : 100 * share;
}

function dateSpeller(epoch: number): (serial: number) => string {
  const dayText = cached((day) => new Date(day * DAY_MS).toISOString().slice(0, 10));
  const timeText = cached((milliseconds) => formatClock(milliseconds / 1000, "hh:mm:ss"));
  return (serial) => {
    const isEarly = epoch === UNIX_EPOCH[1900] && serial >= 0 && serial < MARCH_1900 - 1;
    // Day 0 is no date: it is what a formula makes of an empty cell, or a time of day alone.
    if (isEarly && serial < 1) return serial > 0 ? timeText(serial * DAY_MS) : "";
    const instant = Math.round((serial + Number(isEarly) - epoch) * DAY_MS);
    if (Math.abs(instant) >= YEAR_10000) return "#VALUE!";
    const day = Math.floor(instant / DAY_MS);
    const time = instant - day * DAY_MS;
    return time === 0 ? dayText(day) : `${dayText(day)} ${timeText(time)}`;
  };
}

function labelSpeller(
  code: string,
  epoch: number,
  number: (value: number) => string,
): (value: number) => string {
  if (isDateFormat(code)) return cached((serial) => format(code, serial + UNIX_EPOCH[1900] - epoch));
  const isPadding = /^0+$/.test(code);
  const formatted = cached((value) => format(code, value));
  return (value) => {
    // The format would round a fraction away.
    if (!Number.isInteger(value)) return number(value);
    return isPadding && value >= 0 ? String(value).padStart(code.length, "0") : formatted(value);
  };
}

/** For what is slow to spell, and recurs. */
function cached(spell: (value: number) => string): (value: number) => string {
  const known = new Map<number, string>();
  return (value) => {
    let text = known.get(value);
    if (text === undefined) {
      text = spell(value);
      if (known.size < MOST_REMEMBERED) known.set(value, text);
    }
    return text;
  };
}
