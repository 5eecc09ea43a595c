import { dayStart } from "./date.ts";

const UNZONED = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d{3})?)?\r?$/;
const ZONED = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{3})?Z\r?$/;

/**
 * The fast path for the dates that programs write, such as 2024-03-25 and 2024-03-25T14:30:00Z.
 * Gives what `dateValue` would, or NaN for every cell that needs a closer look or is not `zoned` as expected.
 */
export function parsePlainDate(cell: string, zoned: boolean): number {
  if (!(zoned ? ZONED : UNZONED).test(cell)) return Number.NaN;
  const start = dayStart(digitsAt(cell, 0, 4), digitsAt(cell, 5, 2), digitsAt(cell, 8, 2));
  if (cell.length < 19) return start;
  const hour = digitsAt(cell, 11, 2);
  const minute = digitsAt(cell, 14, 2);
  const second = digitsAt(cell, 17, 2);
  if (hour > 23 || minute > 59 || second > 59) return Number.NaN;
  return start + 1000 * (60 * (60 * hour + minute) + second) + (cell[19] === "." ? digitsAt(cell, 20, 3) : 0);
}

function digitsAt(text: string, start: number, length: number): number {
  let value = 0;
  for (let at = start; at < start + length; at++) value = value * 10 + text.charCodeAt(at) - 48;
  return value;
}
