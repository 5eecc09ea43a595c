export type ColumnType = "number" | "category" | "date" | "text";
export type DateOrder = "dmy" | "mdy" | "ymd";
export type DecimalMark = "." | ",";

/** All that is needed to read the same column from another file. Saved inside every tree. */
export interface ColumnSchema {
  name: string;
  type: ColumnType;
  /** A category's labels, in display order. */
  levels?: string[];
  /** The levels run from least to most, and a split keeps neighbours together. */
  ordered?: boolean;
  /** The numbers are seconds, written as a duration or a time of day in this pattern, such as "h:mm:ss". */
  clock?: string;
  /** The first of the hundred years that its two-digit years stand for. */
  firstYear?: number;
  dateOrder?: DateOrder;
  decimal?: DecimalMark;
  /** How the column spelled its missing values, with "" for a blank. Empty if it had none; older trees do not say. */
  missingAs?: string[];
  /** The units of measure, currencies or percent sign that its numbers were marked with. */
  units?: string[];
  /** Its times named their zone. */
  zoned?: boolean;
}

/** All that printing a value needs. */
export type Written = Pick<ColumnSchema, "type" | "clock">;

/** What a guess may have cost. It tells whether the column can be converted, or must be read again. */
export interface Doubts {
  /** Spellings that were read as missing. */
  gapSpellings?: string[];
  /** The cells fit another decimal mark or date order as well as the one that was taken. */
  ambiguous?: boolean;
}

/** NaN is a missing value, and infinities are kept. A date is milliseconds since 1970 in UTC. */
export interface NumberColumn extends ColumnSchema, Doubts {
  type: "number" | "date";
  values: Float64Array;
}

export interface LabelColumn extends ColumnSchema, Doubts {
  type: "category" | "text";
  levels: string[];
  /** An index into `levels`, or -1 for a missing value. */
  codes: Int32Array;
}

export type Column = NumberColumn | LabelColumn;

/** Some columns as text, a batch of rows at a time. */
export interface Cells {
  names: string[];
  batches: AsyncIterable<string[][]> | Iterable<string[][]>;
}

export interface Table {
  /** A workbook's sheet is read as CSV in UTF-8. A Parquet file has no delimiter or quote. */
  format?: "csv" | "xlsx" | "parquet";
  /** Of a workbook: the sheet that was read, and all that have cells. */
  sheet?: string;
  sheets?: string[];
  rows: number;
  columns: Column[];
  encoding: string;
  delimiter: string;
  quote: string;
  /** The line, counting from 1, that held the column names, or 0 if none did. */
  headerLine: number;
  /** Every guess made and every line dropped while reading. */
  warnings: string[];
}
