import { InputError } from "../core/input-error.ts";
import type { Feature } from "./dataset.ts";
import type { ColumnSchema } from "./table.ts";
import { parseClock } from "./values/clock.ts";
import { DECIMAL_MARKS, numeralValue, splitReading } from "./values/number.ts";
import { quoted } from "./wording.ts";

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)Z?)?$/;

/** One typed value as a column of one row, or undefined if the text is not of the column's type. Blank is missing. */
export function typedFeature(schema: ColumnSchema, text: string): Feature | undefined {
  const trimmed = text.trim();
  if (trimmed === "") return { schema, values: Float64Array.of(Number.NaN) };
  // Trees match levels by label, so a level that they never saw needs no code of theirs.
  if (schema.levels)
    return {
      schema: { ...schema, levels: [schema.levels.includes(text) ? text : trimmed] },
      values: Float64Array.of(0),
    };
  const [value] = readingsOf(schema, trimmed);
  if (value === undefined) return undefined;
  return { schema, values: Float64Array.of(schema.missingCodes?.includes(value) ? Number.NaN : value) };
}

/** What typed text can mean. "40,000" is read with the column's own decimal mark first, and then with the other. */
function readingsOf({ type, clock, decimal = "." }: ColumnSchema, text: string): number[] {
  if (clock || type === "date") return [clock ? parseClock(text, clock) : parseIsoDate(text)].filter(isKnown);
  const numeral = splitReading(text);
  const marks = [decimal, ...DECIMAL_MARKS];
  return [
    ...(numeral ? marks.map((mark) => numeralValue(numeral, mark)) : []),
    Number(text || Number.NaN),
  ].filter(isKnown);
}

const isKnown = (value: number): boolean => !Number.isNaN(value);

/**
 * One finite value of a number, date or time column, given as a number or as text. Of text with two meanings, it takes
 * the first that `isLikely`. Throws an `InputError` otherwise.
 */
export function typedValue(
  schema: ColumnSchema,
  given: number | string,
  isLikely = (_value: number) => true,
): number {
  const readings = typeof given === "string" ? readingsOf(schema, given.trim()) : [given];
  const value = readings.find(isLikely) ?? readings[0];
  if (Number.isFinite(value)) return value;
  const wanted =
    schema.type === "date"
      ? "a date like 2024-03-31"
      : schema.clock
        ? `a time as ${schema.clock}`
        : "a number";
  throw new InputError(`${quoted(schema.name)} needs ${wanted}, not ${quoted(String(given))}.`);
}

/** In UTC, as the table's dates are. `Date.parse` alone would take a time as local, and 30 February as March. */
function parseIsoDate(text: string): number {
  const [, day, time = "00:00"] = ISO_DATE.exec(text) ?? [];
  const value = Date.parse(`${day}T${time}Z`);
  return !Number.isNaN(value) && new Date(value).toISOString().startsWith(day) ? value : Number.NaN;
}
