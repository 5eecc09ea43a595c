// A table's column as the numbers or dates that a tree's description asks for.
import { InputError } from "../core/input-error.ts";
import { lookUp } from "./look-up.ts";
import type { Column, ColumnSchema, LabelColumn, NumberColumn } from "./table.ts";
import { HOUR, parseClock } from "./values/clock.ts";
import { dateValue, splitDate, splitNumericDate } from "./values/date.ts";
import { areBooleans, labelKey, truthOf } from "./values/labels.ts";
import { isMissingAmongNumbers } from "./values/missing.ts";
import { numeralValue, splitReading } from "./values/number.ts";
import { areMixedUnits, otherUnit, unitOf } from "./values/units.ts";
import { clockIn } from "./values/zone.ts";
import { quoted, quotedList } from "./wording.ts";

export type Warn = (warning: string) => void;

/** Throws where most of the column cannot be read, or where it means something else than in the tree. */
export function valuesFor(column: Column, schema: ColumnSchema, warn: Warn): Float64Array {
  checkUnits(column, schema);
  if ("codes" in column) return withCodesOf(schema, parseLabels(column, schema));
  checkReadable(column, schema, column.unreadable, column.gapSpellings);
  if (column.values.every(Number.isNaN)) return column.values;
  if (schema.type === "date" && column.type === "number" && !column.clock) {
    // Where a date is wanted, 45376 is a spreadsheet's serial number.
    const dates = column.values.map((value) => parseCell(String(value), schema));
    if (dates.every((date, row) => Number.isNaN(date) === Number.isNaN(column.values[row])))
      return inZoneOf(schema, { ...column, values: dates }, warn);
  }
  checkGuesses(column, schema);
  if (schema.type === "date") return inZoneOf(schema, column, warn);
  return withCodesOf(schema, onClockOf(schema, column, warn), column.codedRows);
}

/** Nothing is converted, so 130 lb would pass for 130 kg. A bare number is taken to be in the tree's unit. */
function checkUnits(column: Column, { units: known, missingAs = [], unreadable }: ColumnSchema): void {
  const written = column.units ?? [];
  if (!known) {
    const units = column.levels
      ? [...new Set(column.levels.flatMap((text) => splitReading(text)?.unit || []))]
      : written;
    if (areMixedUnits(units))
      throw refusal(column, `has different units (${quotedList(units)}). Convert it to one`);
    return;
  }
  const unread = (column.levels ?? column.gapSpellings ?? []).filter((text) => !missingAs.includes(text));
  // Where training had remarks among its numbers, "2 visits" is another.
  const other = otherUnit([...written, ...(unreadable ? [] : unread.map(unitOf))], known);
  if (!other) return;
  throw refusal(
    column,
    `is in ${quoted(other)}, but the tree learned it in ${quotedList(known)}. Convert the column, or fit the tree again`,
  );
}

/** Answers that came from missing values alone would pass for real ones. */
function checkReadable(column: Column, schema: ColumnSchema, share = 0, missing: string[] = []): void {
  // A tree of an earlier release lists the remarks that it took for missing.
  const example = missing.find((text) => !isMissingAmongNumbers(text) && !schema.missingAs?.includes(text));
  if (share <= 0.5 || example === undefined || (schema.unreadable ?? 0) > 0.5) return;
  const kind = schema.clock ? "times" : `${schema.type}s`;
  throw refusal(
    column,
    `holds ${kind} in the tree, but ${share < 1 ? "most" : "all"} of its cells here are something else, such as ${quoted(example)}. Correct the column`,
  );
}

function checkGuesses(column: NumberColumn, schema: ColumnSchema): void {
  if (column.type !== schema.type) throw mismatch(column, schema);
  const isOther = (ours: unknown, trees: unknown) => ours && trees && ours !== trees;
  const guessed = (what: string) => mismatch(column, schema, `its ${what} guessed differently`);
  // 1950 looks just like 2050.
  if (isOther(column.firstYear, schema.firstYear)) throw guessed("century was");
  if (column.ambiguous && isOther(column.dateOrder, schema.dateOrder)) throw guessed("date order was");
  if (column.ambiguous && isOther(column.decimal, schema.decimal)) throw guessed("decimal mark was");
}

/** Only the tree's own codes are missing, so that a row's answer does not depend on the rows beside it. */
function withCodesOf(
  { missingCodes }: ColumnSchema,
  read: Float64Array,
  codedRows?: Map<number, number>,
): Float64Array {
  if (!missingCodes && !codedRows) return read;
  const values = read.slice();
  for (const [row, code] of codedRows ?? []) values[row] = code;
  return values.map((value) => (missingCodes?.includes(value) ? Number.NaN : value));
}

/** With two fields, 24:59 is the latest that passes for hours and minutes. */
const LONGEST_LAP = 25 * 60;
const FEWEST_LAPS = 3;

function onClockOf(schema: ColumnSchema, column: NumberColumn, warn: Warn): Float64Array {
  const { values, name } = column;
  const [ours, trees] = [column.clock, schema.clock];
  if (!ours !== !trees && schema.reading) {
    // A spreadsheet's times are fractions of a day once they lose their format.
    if (trees && values.some((value) => value % 1))
      throw refusal(column, `holds times in the tree, but plain numbers here. Write them as ${trees}`);
    const [times, numbers] = trees ? ["in the tree", "here"] : ["here", "in the tree"];
    warn(`${quoted(name)} holds times ${times} and plain numbers ${numbers}, which were taken for seconds.`);
  }
  if (!ours || !trees) return values;
  // Minutes and seconds look just like hours and minutes, so where both sides have two fields, the tree's guess holds.
  const isHours = (clock: string): boolean => /^hh?:mm$/.test(clock);
  if (isHours(ours) && trees.startsWith("m")) return values.map((value) => value / 60);
  if (isHours(trees) && ours.startsWith("m")) return values.map((value) => 60 * value);

  // Where one side has three fields, its values tell what the other's two must be.
  const count = (test: (value: number) => boolean): number => values.filter(test).length;
  const areOursLaps =
    isHours(ours) && schema.underAnHour && count((value) => value >= HOUR) > count((value) => value < HOUR);
  const areTreesLaps =
    isHours(trees) &&
    schema.reading &&
    count((value) => value >= LONGEST_LAP) === 0 &&
    count((value) => value % 60 > 0) >= FEWEST_LAPS;
  if (!areOursLaps && !areTreesLaps) return values;
  warn(
    `${quoted(name)} has times of two fields ${areOursLaps ? "here" : "in the tree"}, which were taken for minutes and seconds.`,
  );
  return values.map((value) => (areOursLaps ? value / 60 : 60 * value));
}

/** Where only one side names its zone, the other's times are taken to be on that zone's clock. */
function inZoneOf(schema: ColumnSchema, column: NumberColumn, warn: Warn): Float64Array {
  if (!column.zoned === !schema.zoned) return column.values;
  const [named, unnamed] = schema.zoned ? ["in the tree", "here"] : ["here", "in the tree"];
  const difference = `names its time zone ${named} but not ${unnamed}`;
  // Earlier releases took every time without a zone to be in UTC.
  const zone = schema.reading ? (schema.zoned ? schema : column).zone : "UTC";
  const clock = zone && clockIn(zone);
  if (!clock)
    throw refusal(column, `${difference}. Write its times ${schema.zoned ? "with" : "without"} a zone`);
  warn(`${quoted(column.name)} ${difference}, so all its times were taken to be in ${zone}.`);
  return column.values.map(schema.zoned ? clock.toInstant : clock.fromInstant);
}

function parseLabels(column: LabelColumn, schema: ColumnSchema): Float64Array {
  const { levels, codes } = column;
  // Earlier releases did not say which columns are binary.
  const mayBeFlags = schema.binary || (!schema.reading && schema.type === "number" && !schema.clock);
  const areFlags =
    mayBeFlags && areBooleans(levels.filter((label) => !isMissingAmongNumbers(label)).map(labelKey));
  const values = levels.map((label) =>
    areFlags ? Number(truthOf(labelKey(label))) : parseCell(label, schema),
  );
  const isStray = levels.map((label, code) => Number.isNaN(values[code]) && !isMissingAmongNumbers(label));
  const strays = codes.filter((code) => isStray[code]).length;
  const read = codes.filter((code) => code >= 0 && !Number.isNaN(values[code])).length;
  checkReadable(
    column,
    schema,
    strays / (strays + read),
    levels.filter((_, code) => isStray[code]),
  );
  return lookUp(values, codes);
}

/** One cell's number or date, or NaN. */
export function parseCell(text: string, schema: ColumnSchema): number {
  const { type, clock, decimal = ".", dateOrder, firstYear } = schema;
  if (clock) return parseClock(text, clock);
  if (type === "date") {
    const parts = splitDate(text) ?? splitNumericDate(text);
    return parts && (parts.order || dateOrder) ? dateValue(parts, dateOrder ?? "ymd", firstYear) : Number.NaN;
  }
  const numeral = splitReading(text);
  return numeral ? numeralValue(numeral, decimal) : Number.NaN;
}

function refusal({ name }: Column, fault: string): InputError {
  return new InputError(`Column ${quoted(name)} ${fault}.`);
}

/** For a table that was read without the tree, in a way that lost what the tree needs. */
export function mismatch(
  column: Column,
  schema: ColumnSchema,
  detail = `here it was read as a ${column.type}`,
): InputError {
  return refusal(
    column,
    `is a ${schema.type} in the tree, but ${detail}. Read the file with readTable(bytes, { like: tree })`,
  );
}
