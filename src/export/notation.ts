// What a column's description means for an export, in whichever language.
import type { ColumnSchema, Form } from "../table/table.ts";
import { ZONES } from "../table/values/date.ts";
import { zoneAt } from "../table/values/zone.ts";

export function hasForm({ forms, reading, dateOrder }: ColumnSchema, ...wanted: Form[]): boolean {
  // The trees of earlier releases tell of their dates' spelling only by its order.
  const known: Form[] = forms ?? (!reading && dateOrder ? ["numeric", "twelve hours"] : []);
  return wanted.some((form) => known.includes(form));
}

/** Whether its cells need more than dropping a sign to become plain digits. Amounts with a unit may outgrow training's. */
export function hasMarks(schema: ColumnSchema): boolean {
  const { decimal, thousands, units, unreadable } = schema;
  return decimal === "," || Boolean(thousands || units || unreadable) || hasForm(schema, "other mark");
}

/** The longest first, so that "US$" goes before "$". */
export const longestFirst = (texts: string[]): string[] => texts.toSorted((a, b) => b.length - a.length);

const ENGLISH = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** How the name of each month starts. In English that is known even for the months that training lacked. */
export function monthNames({ months = {} }: ColumnSchema): [start: string, month: number][] {
  const seen = longestFirst(Object.keys(months)).map((name): [string, number] => [name, months[name]]);
  const isEnglish = seen.every(([name, month]) => name.startsWith(ENGLISH[month - 1]));
  return isEnglish ? ENGLISH.map((start, place) => [start, place + 1]) : seen;
}

export const twoDigits = (field: number): string => String(field).padStart(2, "0");

/** Each offset, with the names that stand for it. */
export function zoneNames(): [offset: string, names: string[]][] {
  return [...new Set(ZONES.values())].map((hours) => [
    zoneAt(60 * hours).replace("UTC", "Z"),
    [...ZONES.keys()].filter((name) => ZONES.get(name) === hours),
  ]);
}

/** The offset for a time that names no zone, where all of training's had the same one. Otherwise it is in UTC. */
export const assumedOffset = ({ zone }: ColumnSchema): string | undefined =>
  zone?.match(/^[-+]/) ? zone : undefined;

/** Cells that can be read, but perhaps not on the tree's scale. `predict` judges by the whole column, and an export stops. */
export const REFUSALS = {
  offset: "has a time zone, which the tree's times lacked",
  "no zone": "lacks the time zone that the tree's times had",
  "two fields": "may be in minutes or in hours, so write it as h:mm:ss",
};

export type Refusal = keyof typeof REFUSALS;

export function refusalOf(schema: ColumnSchema): Refusal | undefined {
  const { type, reading, zoned, zone = "UTC", underAnHour } = schema;
  if (type !== "date") return underAnHour ? "two fields" : undefined;
  if (!zoned) return reading && "offset";
  // It takes a database of zones to apply one by its name.
  return zone === "UTC" || assumedOffset(schema) ? undefined : "no zone";
}

type Header = NonNullable<ColumnSchema["header"]>;

/** The name that each loader gives a column whose header is blank or repeated. Some pad a place to the table's width. */
const RENAMINGS = {
  pandas: ({ text, place, repeat }) => [text ? text + (repeat ? `.${repeat}` : "") : `Unnamed: ${place}`],
  papaparse: ({ text, repeat }) => [text + (repeat ? `_${repeat}` : "")],
  sqlite: ({ text, place, copies }) => [(text || "?") + (copies > 1 ? `_${place + 1}` : "")],
  duckdb: ({ text, place, repeat }) =>
    text.trim()
      ? [text.trim() + (repeat ? `_${repeat}` : "")]
      : [1, 2, 3].map((width) => `column${String(place).padStart(width, "0")}`),
  spark: ({ text, place, copies }) => [text ? text + (copies > 1 ? place : "") : `_c${place}`],
} satisfies Record<string, (header: Header) => string[]>;

export type Loader = keyof typeof RENAMINGS;

/** The tree's name for a column, and then any other that the loader gives it. */
export function namesOf({ name, header }: ColumnSchema, loader?: Loader): string[] {
  const renamed = header && loader ? RENAMINGS[loader](header) : [];
  return [...new Set([name, ...renamed])];
}
