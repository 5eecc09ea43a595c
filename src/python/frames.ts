import { InputError } from "../core/input-error.ts";
import { checkOverrides } from "../table/readers/options.ts";
import { type ReadOptions, readFile } from "../table/readers/read.ts";
import type { Column, ColumnSchema, Table } from "../table/table.ts";

/** A data frame, as Python sends it. */
export interface Frame {
  rows: number;
  /** The columns that are read as a file's would be. */
  parquet?: Uint8Array;
  /** The others are taken as they are, from Arrow's buffers: doubles, or with `levels`, 32-bit positions in those. */
  plain: { name: string; bytes: Uint8Array; levels?: string[] }[];
}

export interface Rows {
  frame: Frame;
  read?: ReadOptions;
}

/** With `about`, the table warns only of those columns. */
export async function readFrame(
  { rows, parquet, plain }: Frame,
  options: ReadOptions,
  about?: ColumnSchema[],
): Promise<Table> {
  const known = [...Object.keys(checkOverrides({})), "like"];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new InputError(`There is no reading option "${unknown}".`);
  const read = parquet && (await readFile(parquet.slice(), options));
  const table = read?.table ?? { rows, columns: [], encoding: "", delimiter: "", quote: "", headerLine: 1 };
  const added = plain.map(
    ({ name, bytes, levels }): Column =>
      levels
        ? { name, type: "category", levels, codes: new Int32Array(bytes.buffer, bytes.byteOffset, rows) }
        : { name, type: "number", values: new Float64Array(bytes.buffer, bytes.byteOffset, rows) },
  );
  const warnings = read?.warningsAbout(about ?? table.columns) ?? [];
  return { ...table, columns: [...table.columns, ...added], warnings };
}
