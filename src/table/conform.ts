import { group } from "d3-array";
import { InputError } from "../core/input-error.ts";
import { mismatch, parseCell, valuesFor, type Warn } from "./conform-values.ts";
import type { Feature } from "./dataset.ts";
import { matchName } from "./find-column.ts";
import { formerColumn } from "./former.ts";
import { fileColumnsOf } from "./formula/inputs.ts";
import { computeFeature } from "./formula/saved.ts";
import { lookUp } from "./look-up.ts";
import { valueText } from "./summary.ts";
import type { Column, ColumnSchema, FormerColumn, LabelColumn, NumberColumn, Table } from "./table.ts";
import { DATE_ORDERS } from "./values/date.ts";
import { cleanSpelling, levelFinder } from "./values/labels.ts";
import { isMissingAmongNumbers } from "./values/missing.ts";
import { isCode } from "./values/number.ts";
import { quoted, quotedList } from "./wording.ts";

/**
 * The table's columns by name, as `schemas` describe them. A category keeps the schema's levels first, and unseen ones
 * follow them. A formula is computed from its inputs.
 * Throws where a column is absent, cannot be read, or was read in a way that lost what the schema needs.
 */
export function featuresFor(table: Table, schemas: ColumnSchema[], warn: Warn = () => {}): Feature[] {
  const inFile = fileColumnsOf(schemas);
  const read = new Map(readFeatures(table, inFile, warn).map((feature) => [feature.schema.name, feature]));
  const featureOf = ({ name }: ColumnSchema) => read.get(name) as Feature;
  return schemas.map((schema) => computeFeature(schema, table.rows, featureOf));
}

function readFeatures(table: Table, schemas: ColumnSchema[], warn: Warn): Feature[] {
  const names = table.columns.map(({ name }) => name);
  const columns = schemas.map(({ name }) => table.columns[names.indexOf(matchName(names, name) as string)]);
  const formers = schemas.map((schema, index) =>
    schema === columns[index] ? undefined : formerColumn(table, schema),
  );
  const absent = schemas.filter((_, index) => !columns[index] && !formers[index]).map(({ name }) => name);
  if (absent.length > 0) {
    throw new InputError(
      `The tree needs ${absent.length === 1 ? "a column" : "columns"} named ${quotedList(absent, 12)}, but the data has only ${quotedList(names, 12)}. Add or rename the missing ${absent.length === 1 ? "one" : "ones"}.`,
    );
  }
  return schemas.map((schema, index) => {
    const former = formers[index];
    if (!former) return conform(columns[index], schema, warn);
    warn(
      `${quoted(schema.name)} was read as the earlier release that grew the tree read it. Fit it again to read it rightly.`,
    );
    const blank = { schema, values: new Float64Array(table.rows).fill(Number.NaN) };
    return withCells(
      former,
      former.schema || !columns[index] ? blank : conform(columns[index], schema, warn),
    );
  });
}

const holdsValues = ({ type }: ColumnSchema): boolean => type === "number" || type === "date";

function conform(column: Column, schema: ColumnSchema, warn: Warn): Feature {
  if (column.whyEmpty && schema.reading)
    throw new InputError(
      `Column ${quoted(column.name)} holds ${column.whyEmpty}. Open the workbook in Excel and save it.`,
    );
  if (holdsValues(schema)) return { schema, values: valuesFor(column, schema, warn) };
  const { findLevel, codeOf, grown } = levelCoder(schema);
  const lost = column.gapSpellings?.find(
    (text) => findLevel(text) !== undefined || !isMissingAmongNumbers(text),
  );
  if (lost) throw mismatch(column, schema, `${quoted(lost)} was read as missing`);
  const { levels, codes } = "codes" in column ? column : spellValues(column, schema);
  const values = lookUp(levels.map(codeOf), codes);
  return { schema: grown(), values };
}

function withCells({ cells }: FormerColumn, { schema, values: present }: Feature): Feature {
  const values = present.slice();
  const { findLevel, codeOf, grown } = levelCoder(schema);
  cells.forEach((cell, row) => {
    if (typeof cell === "number" && holdsValues(schema)) values[row] = cell;
    else {
      const text = cleanSpelling(String(cell).trim());
      if (holdsValues(schema)) values[row] = parseCell(text, schema);
      else values[row] = isMissingAmongNumbers(text) && !findLevel(text) ? Number.NaN : codeOf(text);
    }
  });
  return { schema: holdsValues(schema) ? schema : grown(), values };
}

/** Numbers labels by the schema's levels, and gives each unseen one the next number. `grown` lists those too. */
function levelCoder(schema: ColumnSchema) {
  const known = schema.levels ?? [];
  const findLevel = levelFinder(known);
  const codes = new Map(known.map((level, code) => [level, code]));
  const codeOf = (label: string): number => {
    const level = findLevel(label) ?? label;
    if (!codes.has(level)) codes.set(level, codes.size);
    return codes.get(level) as number;
  };
  return { findLevel, codeOf, grown: (): ColumnSchema => ({ ...schema, levels: [...codes.keys()] }) };
}

/** Turns values back into labels: each the one level that would have been read as that value, if there is one. */
function spellValues(column: NumberColumn, schema: ColumnSchema): Pick<LabelColumn, "levels" | "codes"> {
  // A code would have kept this column from being read as numbers, so no value can have come from one.
  const candidates = (schema.levels ?? []).filter((level) => !isCode(level));
  const asRead = { dateOrder: DATE_ORDERS[0], ...column };
  const levelsOfValue = group(candidates, (level) => parseCell(level, asRead));
  const levels: string[] = [];
  const codeOf = new Map<number, number>([[Number.NaN, -1]]);
  const codes = Int32Array.from(column.values, (read, row) => {
    const value = column.codedRows?.get(row) ?? read;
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
