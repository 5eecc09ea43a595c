import { group } from "d3-array";
import { InputError } from "../core/input-error.ts";
import type { Feature } from "./dataset.ts";
import { matchName } from "./find-column.ts";
import { valueText } from "./summary.ts";
import type { Column, ColumnSchema, LabelColumn, NumberColumn, Table } from "./table.ts";
import { parseClock } from "./values/clock.ts";
import { DATE_ORDERS, dateValue, splitDate } from "./values/date.ts";
import { levelFinder } from "./values/labels.ts";
import { isMissingAmongNumbers } from "./values/missing.ts";
import { isCode, numeralValue, splitReading } from "./values/number.ts";
import { isSameUnit, unitOf } from "./values/units.ts";
import { quoted, quotedList } from "./wording.ts";

/**
 * The table's columns by name, as the types in `schemas`. A category keeps the schema's levels first, and unseen
 * ones follow them. Throws where a column is absent, or was read in a way that lost what the schema needs.
 */
export function featuresFor(table: Table, schemas: ColumnSchema[]): Feature[] {
  const names = table.columns.map(({ name }) => name);
  const places = schemas.map(({ name }) => names.indexOf(matchName(names, name) as string));
  const absent = schemas.filter((_, index) => places[index] < 0).map(({ name }) => name);
  if (absent.length > 0) {
    throw new InputError(
      `The tree needs ${absent.length === 1 ? "a column" : "columns"} named ${quotedList(absent, 12)}, but the data has only ${quotedList(names, 12)}. Add or rename the missing ${absent.length === 1 ? "one" : "ones"}.`,
    );
  }
  return schemas.map((schema, index) => conform(table.columns[places[index]], schema));
}

function conform(column: Column, schema: ColumnSchema): Feature {
  if (schema.type === "number" || schema.type === "date") {
    checkUnits(column, schema);
    return { schema, values: "codes" in column ? parseLabels(column, schema) : checkValues(column, schema) };
  }
  const known = schema.levels ?? [];
  const findLevel = levelFinder(known);
  const lost = column.gapSpellings?.find(
    (text) => findLevel(text) !== undefined || !isMissingAmongNumbers(text),
  );
  if (lost) throw mismatch(column, schema, `${quoted(lost)} was read as missing`);

  const { levels: labels, codes } = "codes" in column ? column : spellValues(column, schema);
  const codeOf = new Map(known.map((level, code) => [level, code]));
  const recoded = labels.map((label) => {
    const level = findLevel(label) ?? label;
    if (!codeOf.has(level)) codeOf.set(level, codeOf.size);
    return codeOf.get(level) as number;
  });
  return { schema: { ...schema, levels: [...codeOf.keys()] }, values: lookUp(recoded, codes) };
}

/** For each code, its entry in `values`. A missing value becomes NaN. */
export function lookUp(values: ArrayLike<number>, codes: Int32Array): Float64Array {
  const found = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) found[row] = codes[row] < 0 ? Number.NaN : values[codes[row]];
  return found;
}

/** Nothing is converted, so 130 lb would pass for 130 kg. A bare number is taken to be in the tree's unit. */
function checkUnits(column: Column, { units: known, missingAs = [] }: ColumnSchema): void {
  if (!known) return;
  const written = column.units ?? [];
  const unread = (column.levels ?? column.gapSpellings ?? []).filter((text) => !missingAs.includes(text));
  const other = [...written, ...unread.map(unitOf)].find(
    (unit) => unit && !known.some((own) => isSameUnit(own, unit)),
  );
  if (!other) return;
  throw new InputError(
    `Column ${quoted(column.name)} is in ${quoted(other)}, but the tree learned it in ${quotedList(known)}. Convert the column, or fit the tree again.`,
  );
}

function checkValues(column: NumberColumn, schema: ColumnSchema): Float64Array {
  if (column.type !== schema.type && !column.values.every(Number.isNaN)) throw mismatch(column, schema);
  const isOther = (ours: unknown, trees: unknown) => ours && trees && ours !== trees;
  const guessed = (what: string) => mismatch(column, schema, `its ${what} guessed differently`);
  // Minutes and seconds look just like hours and minutes, and 1950 like 2050.
  if (isOther(column.clock?.[0], schema.clock?.[0])) throw guessed("times were");
  if (isOther(column.firstYear, schema.firstYear)) throw guessed("century was");
  if (column.ambiguous && isOther(column.dateOrder, schema.dateOrder)) throw guessed("date order was");
  if (column.ambiguous && isOther(column.decimal, schema.decimal)) throw guessed("decimal mark was");
  return column.values;
}

function parseLabels(column: LabelColumn, schema: ColumnSchema): Float64Array {
  const values = column.levels.map((label) => {
    const value = schema.type === "number" ? parseQuantity(label, schema) : parseDate(label, schema);
    if (!Number.isNaN(value) || isMissingAmongNumbers(label)) return value;
    throw mismatch(column, schema, `it holds ${quoted(label)}`);
  });
  return lookUp(values, column.codes);
}

function parseQuantity(label: string, { clock, decimal = "." }: ColumnSchema): number {
  if (clock) return parseClock(label, clock);
  const numeral = splitReading(label);
  return numeral ? numeralValue(numeral, decimal) : Number.NaN;
}

function parseDate(label: string, { dateOrder, firstYear }: ColumnSchema): number {
  const parts = splitDate(label);
  return parts && (parts.order || dateOrder) ? dateValue(parts, dateOrder ?? "ymd", firstYear) : Number.NaN;
}

/** Turns values back into labels: each the one level that would have been read as that value, if there is one. */
function spellValues(column: NumberColumn, schema: ColumnSchema): Pick<LabelColumn, "levels" | "codes"> {
  // A code would have kept this column from being read as numbers, so no value can have come from one.
  const candidates = (schema.levels ?? []).filter((level) => !isCode(level));
  const levelsOfValue = group(candidates, (level) => {
    const parts = column.type === "date" ? splitDate(level) : undefined;
    return parts ? dateValue(parts, column.dateOrder ?? DATE_ORDERS[0]) : parseQuantity(level, column);
  });
  const levels: string[] = [];
  const codeOf = new Map<number, number>([[Number.NaN, -1]]);
  const codes = Int32Array.from(column.values, (value) => {
    if (!codeOf.has(value)) {
      const [level = valueText(value, column), ...others] = levelsOfValue.get(value) ?? [];
      if (others.length > 0)
        throw mismatch(column, schema, `${quotedList([level, ...others])} became the same value`);
      codeOf.set(value, levels.push(level) - 1);
    }
    return codeOf.get(value) as number;
  });
  return { levels, codes };
}

function mismatch(
  column: Column,
  schema: ColumnSchema,
  detail = `here it was read as a ${column.type}`,
): InputError {
  return new InputError(
    `Column ${quoted(column.name)} is a ${schema.type} in the tree, but ${detail}. Read the file with readTable(bytes, { like: tree }).`,
  );
}
