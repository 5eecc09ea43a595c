import type { DateOrder, Form } from "../table.ts";
import { monthNamed } from "./month-names.ts";
import { formBeyondAscii, toAscii } from "./number.ts";

export const DAY_MS = 86_400_000;
export const DATE_ORDERS: readonly DateOrder[] = ["dmy", "mdy", "ymd"];

/** A cell that is shaped like a date, before its numbers are given an order. */
export interface DateParts {
  fields: [number, number, number];
  /** Present where the spelling itself settles it. */
  order?: DateOrder;
  /** The year has two digits. */
  isShort: boolean;
  /** Milliseconds to add to the day's start in UTC. */
  time: number;
  /** Minutes east of UTC, where the time names its zone or offset. */
  offset?: number;
  /** How it differs from an ISO date. */
  forms: Form[];
  monthName?: string;
}

/** Hours east of UTC. Abbreviations that mean different things on different continents are left out. */
export const ZONES = new Map(
  Object.entries({
    ...{
      WET: 0,
      CET: 1,
      CEST: 2,
      MEZ: 1,
      MESZ: 2,
      EET: 2,
      EEST: 3,
      MSK: 3,
      JST: 9,
      KST: 9,
      AEST: 10,
      AEDT: 11,
    },
    ...{ EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
  }),
);
export const AMBIGUOUS_ZONE = / (CST|BST|IST|AST|GST)\b/;
const TIME = new RegExp(
  "(?:T|,? +(?:at +)?|^)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+))?)?(?: ?([ap])\\.? ?m\\.?)?(?: Uhr)?" +
    ` ?(Z|UTC|GMT|${[...ZONES.keys()].join("|")})? ?(?:([-+])(\\d\\d?):?(\\d\\d)?)?(?: UTC| \\(.*\\))?(?= |$)`,
  "i",
);
const ISO_TIME = /^.{10}[T ]\d\d:\d\d(:\d\d(\.\d+)?)?( ?(Z|[-+]\d\d(:?\d\d)?))?$/;
const NUMERIC = /^(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?$/;
const EAST_ASIAN = /^(\d{4}) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?$/;
const YEAR_MONTH = /^(?:((?:19|20)\d\d)[-/](\d\d)|(\d\d?)\/((?:19|20)\d\d))$/;
const WEEKDAY = /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |[\p{L}-]+\.?, (?=\d\d?\D+\d{4}$))/iu;
const DAY_FIRST =
  /^(\d{4}|\d\d?)(?:st|nd|rd|th|er|º)?\.?(?: of | de |[-/ ])?(\p{L}{3,12})\.?,?(?: del? |[-/ ])?(\d{4}|\d\d?)(?: ?г?\.)?$/u;
const MONTH_FIRST =
  /^(\p{L}{3,12})\.?[-/ ] ?(?:(\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(\d{4}|\d\d)|((?:19|20)\d\d))$/u;

export function splitDate(text: string): DateParts | undefined {
  if (text.length < 6 || text.length > 80) return undefined;
  const ascii = toAscii(text);
  const clock = ascii.includes(":") ? TIME.exec(ascii) : null;
  const day = clock
    ? (ascii.slice(0, clock.index) + ascii.slice(clock.index + clock[0].length)).trim()
    : ascii;
  const parts = numericDay(day) ?? namedDay(day.replace(WEEKDAY, ""));
  if (parts && ascii !== text) parts.forms.push(formBeyondAscii(text));
  if (clock && parts?.forms.length === 0 && !ISO_TIME.test(ascii)) parts.forms.push("numeric");
  return parts && clock ? withTime(parts, clock) : parts;
}

function withTime(day: DateParts, clock: RegExpExecArray): DateParts | undefined {
  const [, hour, minute, second = 0, fraction = 0, half, zone, sign, zoneHours = 0, zoneMinutes = 0] = clock;
  if (+hour > (half ? 12 : 24) || +minute > 59 || +second > 60) return undefined;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +hour;
  const named = ZONES.get(zone?.toUpperCase());
  const offset = sign ? Number(`${sign}1`) * (60 * +zoneHours + +zoneMinutes) : 60 * (named ?? 0);
  const seconds = 60 * (60 * hours + +minute - offset) + +second;
  day.time = 1000 * seconds + Math.round(1000 * Number(`0.${fraction}`));
  if (zone || sign) day.offset = offset;
  if (half) day.forms.push("twelve hours");
  if (named !== undefined) day.forms.push("zone name");
  return day;
}

function inOrder(year: string, month: string | number, day: string | undefined, ...forms: Form[]): DateParts {
  if (!day) forms.push("no day");
  return { fields: [+year, +month, +(day ?? 1)], order: "ymd", isShort: year.length === 2, time: 0, forms };
}

function sinceEpoch(time: number, form: Form): DateParts {
  return { fields: [1970, 1, 1], order: "ymd", isShort: false, time: Math.round(time), forms: [form] };
}

function numericDay(text: string): DateParts | undefined {
  const numeric = NUMERIC.exec(text.replace(WEEKDAY, ""));
  if (numeric) {
    const [, first, separator, second, third] = numeric;
    const forms: Form[] = /^\d{4}-\d\d-\d\d$/.test(text) ? [] : ["numeric"];
    if (first.length === 4) return third.length < 4 ? inOrder(first, second, third, ...forms) : undefined;
    // Version numbers and part codes, such as 1.2.10 and 3-1-12, do not pad their fields as short dates do.
    const isPadded = first.length + second.length === 4 || separator === "/";
    if (third.length === 1 || (third.length === 2 && !isPadded)) return undefined;
    return { fields: [+first, +second, +third], isShort: third.length === 2, time: 0, forms };
  }
  const asian = EAST_ASIAN.exec(text);
  if (asian) return inOrder(asian[1], asian[2], asian[3], "numeric");
  const month = YEAR_MONTH.exec(text);
  return month ? inOrder(month[1] ?? month[4], month[2] ?? month[3], undefined) : undefined;
}

function namedDay(text: string): DateParts | undefined {
  const dayFirst = DAY_FIRST.exec(text);
  if (dayFirst) {
    const [, first, name, last] = dayFirst;
    const [year, day] = first.length === 4 ? [first, last] : [last, first];
    return year.length > 1 ? inMonth(name, year, day) : undefined;
  }
  const monthFirst = MONTH_FIRST.exec(text);
  return monthFirst ? inMonth(monthFirst[1], monthFirst[3] ?? monthFirst[4], monthFirst[2]) : undefined;
}

function inMonth(monthName: string, year: string, day?: string): DateParts | undefined {
  const month = monthNamed(monthName);
  return month ? { ...inOrder(year, month, day, "named"), monthName } : undefined;
}

/** As POSIX has it: 69 is 1969, and 68 is 2068. */
export const FIRST_SHORT_YEAR = 1969;

/** NaN if there is no such day in this order. */
export function dateValue(
  { fields, order: settled, isShort, time }: DateParts,
  guess: DateOrder,
  firstYear = FIRST_SHORT_YEAR,
): number {
  const order = settled ?? guess;
  if (!settled && order === "ymd" && !isShort) return Number.NaN;
  const written = fields[order.indexOf("y")];
  const month = fields[order.indexOf("m")];
  const day = fields[order.indexOf("d")];
  const year = isShort ? firstYear + ((written + 100 - (firstYear % 100)) % 100) : written;
  return dayStart(year, month, day) + time;
}

/** Milliseconds since 1970 in UTC, or NaN if there is no such day. */
export function dayStart(year: number, month: number, day: number): number {
  const start = Date.UTC(year, month - 1, day);
  const isInMonth = day >= 1 && (day <= 28 || start < Date.UTC(year, month));
  return year >= 100 && month >= 1 && month <= 12 && isInMonth ? start : Number.NaN;
}

/** In any order. */
export function isDate(text: string): boolean {
  const parts = splitDate(text);
  return parts !== undefined && DATE_ORDERS.some((order) => !Number.isNaN(dateValue(parts, order)));
}

/** Days as spreadsheets count them, where 1970 starts on day 25569. */
const SERIAL_EPOCH = 25569;

/** A number in a column known to hold dates: a year, a spreadsheet's serial, 20240131 or a Unix time. */
export function splitNumericDate(text: string): DateParts | undefined {
  if (/^\d{4}$/.test(text)) return inOrder(text, 1, undefined);
  if (/^\d{5}([.,]\d+)?$/.test(text))
    return sinceEpoch((Number(text.replace(",", ".")) - SERIAL_EPOCH) * DAY_MS, "serial");
  if (/^\d{8}$/.test(text)) return inOrder(text.slice(0, 4), text.slice(4, 6), text.slice(6), "compact");
  if (/^\d{9,10}(\.\d+)?$/.test(text)) return sinceEpoch(1000 * Number(text), "unix");
  return /^\d{12,13}$/.test(text) ? sinceEpoch(Number(text), "unix") : undefined;
}
