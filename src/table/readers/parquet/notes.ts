// What Arrow and pandas say about a file's columns, beyond Parquet's own types.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { Type, tableFromIPC } from "@uwdata/flechette";
import type { FileMetaData } from "hyparquet";

export interface ColumnNotes {
  /** Of a duration: its units in one second. */
  perSecond?: number;
  zone?: string;
  isCategory?: boolean;
  isOrdered?: boolean;
  /** Of a pandas period, such as "M" or "W-SUN". */
  frequency?: string;
  isIndex?: boolean;
}

interface PandasEntry {
  index_columns?: unknown[];
  columns?: { field_name?: string; numpy_type?: string }[];
}

export function notesOf({ key_value_metadata: entries = [] }: FileMetaData): (column: string) => ColumnNotes {
  const [arrow, frame] = ["ARROW:schema", "pandas"].map(
    (name) => entries.find(({ key }) => key === name)?.value,
  );
  const fields = arrow ? tableFromIPC(fromBase64(arrow)).schema.fields : [];
  const types = new Map(fields.map(({ name, type }) => [name, type]));
  const { index_columns: indexes = [], columns = [] }: PandasEntry = JSON.parse(frame ?? "{}");
  const dtypes = new Map(columns.map((column) => [column.field_name, column.numpy_type]));
  return (column) => {
    const type = types.get(column);
    return {
      ...(type?.typeId === Type.Duration && { perSecond: 1000 ** type.unit }),
      ...(type?.typeId === Type.Timestamp && type.timezone && { zone: type.timezone }),
      ...(type?.typeId === Type.Dictionary && { isCategory: true, isOrdered: type.ordered }),
      frequency: /^period\[\d*(.+)\]$/.exec(dtypes.get(column) ?? "")?.[1],
      isIndex: indexes.includes(column),
    };
  };
}
