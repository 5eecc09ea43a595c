import { InputError } from "../core/input-error.ts";
import type { Feature } from "./dataset.ts";
import type { ColumnSchema } from "./table.ts";
import { parseClock } from "./values/clock.ts";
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
  const value = schema.clock
    ? parseClock(trimmed, schema.clock)
    : schema.type === "date"
      ? parseIsoDate(trimmed)
      : Number(schema.decimal === "," ? trimmed.replace(",", ".") : trimmed);
  if (Number.isNaN(value)) return undefined;
  return { schema, values: Float64Array.of(schema.missingCodes?.includes(value) ? Number.NaN : value) };
}

/** One finite value of a number, date or time column, given as a number or as text. Throws an `InputError` otherwise. */
export function typedValue(schema: ColumnSchema, given: number | string): number {
  const value =
    typeof given === "string" ? typedFeature({ ...schema, levels: undefined }, given)?.values[0] : given;
  if (Number.isFinite(value)) return value as number;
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
