import { InputError } from "../core/input-error.ts";
import {
  type Column,
  type ColumnSchema,
  type LabelColumn,
  type NumberColumn,
  READING,
  type Table,
} from "./table.ts";
import { labelKey } from "./values/labels.ts";
import { quoted, quotedList } from "./wording.ts";

/** The one of `names` that is meant: the same, or else the only one that differs just in case or spacing. */
export function matchName(names: string[], wanted: string): string | undefined {
  if (names.includes(wanted)) return wanted;
  const key = labelKey(wanted.trim());
  const similar = names.filter((name) => labelKey(name) === key);
  return similar.length === 1 ? similar[0] : undefined;
}

export function findName(names: string[], wanted: string): string {
  const name = matchName(names, wanted);
  if (name !== undefined) return name;
  throw new InputError(`There is no column named ${quoted(wanted)}. The file has ${quotedList(names, 12)}.`);
}

export function findColumn({ columns }: Table, wanted: string): Column {
  const names = columns.map(({ name }) => name);
  return columns[names.indexOf(findName(names, wanted))];
}

/** The part of a column that a tree keeps. */
export function schemaOf(column: Column): ColumnSchema {
  const {
    name,
    type,
    values,
    codes,
    gapSpellings,
    ambiguous,
    codedRows,
    whyEmpty,
    isUndefined,
    ...described
  } = column as Column & Partial<Pick<NumberColumn, "values"> & Pick<LabelColumn, "codes">>;
  const known = Object.entries(described).filter(([, value]) => value);
  return { name, type, reading: READING, ...Object.fromEntries(known) };
}
