// Durations and times of day. Both are held as seconds, and print in their column's own pattern.

/** "h:mm", "hh:mm:ss", "m:ss" or the like, with " AM" on the end for a twelve-hour clock. */
export type Clock = string;

/** In seconds. */
export const HOUR = 3600;

const CLOCK = /^(-?)(\d{1,6}):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?(?: ?([ap])\.?m\.?)?$/i;

export function isClock(text: string): boolean {
  return CLOCK.test(text);
}

/** Two fields are minutes and seconds if the pattern says so, or if they end in a fraction where it has three. */
export function parseClock(text: string, clock: Clock): number {
  const [, sign, first, second, third, fraction, half] = CLOCK.exec(text) ?? [];
  const hours = half ? (+first % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +first;
  const isMinutes = !third && (clock.startsWith("m") || (fraction && clock.includes(":ss")));
  const seconds = isMinutes ? 60 * +first + +second : 3600 * hours + 60 * +second + +(third ?? 0);
  return Number(`${sign}${seconds}.${fraction ?? 0}`);
}

/** The pattern of a column's cells, all of which are clocks. */
export function clockOf(texts: string[]): Clock {
  const pairs = texts.filter((text) => text.indexOf(":") === text.lastIndexOf(":"));
  const padded = texts.some((text) => /^0\d/.test(text)) ? 2 : 1;
  // No hour of the day is past 24, and nobody writes a fraction of a minute after a colon.
  const isTwelveHour = texts.some((text) => /m\.?$/i.test(text));
  const isMinutes =
    !isTwelveHour && pairs.some((text) => Math.abs(Number.parseInt(text, 10)) > 24 || /[.,]/.test(text));
  if (isMinutes) return `${"m".repeat(padded)}:ss`;
  return `${"h".repeat(padded)}:mm${pairs.length < texts.length ? ":ss" : ""}${isTwelveHour ? " AM" : ""}`;
}

/** Seconds and their fractions appear wherever they are not zero, so that the text is the value. */
export function formatClock(value: number, clock: Clock): string {
  const milliseconds = Math.round(1000 * Math.abs(value));
  const two = (field: number): string => String(field).padStart(2, "0");
  const minutes = Math.floor(milliseconds / 60_000);
  const seconds = `:${two(Math.floor(milliseconds / 1000) % 60)}${String((milliseconds % 1000) / 1000).slice(1)}`;
  const sign = value < 0 ? "-" : "";
  const lead = (field: number): string => sign + String(field).padStart(clock.indexOf(":"), "0");
  if (clock.startsWith("m") && minutes < 100) return lead(minutes) + seconds;
  const hours = Math.floor(minutes / 60);
  const rest = `:${two(minutes % 60)}${clock.includes(":ss") || seconds !== ":00" ? seconds : ""}`;
  return clock.endsWith("AM")
    ? `${lead(hours % 12 || 12)}${rest} ${hours < 12 ? "AM" : "PM"}`
    : lead(hours) + rest;
}

/** The seconds in the last field that the pattern shows. */
export function tickOf(clock: Clock): number {
  return clock.includes(":ss") ? 1 : 60;
}
