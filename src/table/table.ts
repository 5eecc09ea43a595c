export type ColumnType = "number" | "category" | "date" | "text";
export type DateOrder = "dmy" | "mdy" | "ymd";
export type DecimalMark = "." | ",";

/** The ways of writing a number or a date, beyond plain digits and ISO, that a column's cells may use. */
export const FORMS = [
  /** (5) for -5 */
  "parentheses",
  /** 5- for -5 */
  "trailing minus",
  /** <0.05 and >100 */
  "limit",
  /** A few cells that make sense only with the other decimal mark */
  "other mark",
  /** inf and -Infinity */
  "infinite",
  /** Signs or spaces beyond ASCII, as in −5 */
  "unicode",
  /** Full-width, Arabic or Devanagari digits */
  "other digits",
  /** '-5 and ="5", which guard a cell from a spreadsheet */
  "guarded",
  /** 25/3/2024 in the column's `dateOrder`; 2024/3/25, 2024年3月25日, and 2024-03-25 9:05 UTC */
  "numeric",
  /** 25 Mar 2024 and March 25th, 2024 */
  "named",
  /** A month or a year alone, for its first day: 2024-03, 3/2024, Mar 2024, 2024 */
  "no day",
  /** 20240325 */
  "compact",
  /** A spreadsheet's count of days: 45376 */
  "serial",
  /** Seconds or milliseconds since 1970 */
  "unix",
  /** 2:15 PM after a date */
  "twelve hours",
  /** CET, EST and the like after a time */
  "zone name",
] as const;

export type Form = (typeof FORMS)[number];

/** The version of the reading rules that a new tree's columns carry. */
export const READING = 2;

/**
 * The one description of how a column is read. It is saved inside every tree, and `predict` and every export follow
 * it. Beyond a category's labels it holds no cell's own text.
 */
export interface ColumnSchema {
  name: string;
  type: ColumnType;
  /** Absent in the trees of earlier releases, which read some cells otherwise: see `former.ts`. */
  reading?: typeof READING;
  /** Where the file's header is not `name`, or is repeated: its place from 0, and which of its copies it is, from 0. */
  header?: { text: string; place: number; repeat: number; copies: number };
  /** A category's labels, in display order. */
  levels?: string[];
  /** In a saved tree: training saw other labels too, which no split names. */
  moreLevels?: true;
  /** Cells that stood for a level, and differ from it by more than ASCII's case and outer spaces. */
  variants?: string[];
  /** The levels run from least to most, and a split keeps neighbours together. */
  ordered?: boolean;
  decimal?: DecimalMark;
  /** The marks between its thousands. */
  thousands?: string[];
  /**
   * A loader takes its 5.833 for a number under `below`. Real numbers that small may occur too: "whole" ones, those and
   * "round" thousands such as 5.000, or "fractions".
   */
  pointed?: { below: number; beside?: "whole" | "round" | "fractions" };
  /** The unit of measure, currency or percent sign beside its numbers. It sets their scale: 12.5% is 12.5. */
  units?: string[];
  /** Its percentages were a workbook's, which other programs load as 0.125. */
  fractions?: true;
  /** Its numbers were all 0 or 1, so `false` and `true` stand for them too. */
  binary?: boolean;
  /** The numbers are seconds, written as a duration or a time of day in this pattern, such as "h:mm:ss". */
  clock?: string;
  /** Its times had three fields and were all under an hour, so two fields elsewhere may be minutes and seconds. */
  underAnHour?: boolean;
  dateOrder?: DateOrder;
  /** The first of the hundred years that its two-digit years stand for. */
  firstYear?: number;
  /** The months' names as its dates spelled them, in lower case, each with its number from 1. */
  months?: Record<string, number>;
  /** None of its dates had a time of day. */
  dateOnly?: boolean;
  /** Its times named their zone. */
  zoned?: boolean;
  /** That zone, if all had the same: "UTC", an offset such as "+09:00", or a name such as "Asia/Tokyo". */
  zone?: string;
  forms?: Form[];
  /** The usual words for "missing" that it had, with "" for a blank. Empty if no value was missing; older trees do not say. */
  missingAs?: string[];
  /** Numbers that stand for "missing", such as -999. */
  missingCodes?: number[];
  /** The share of its filled cells that were no number or date, such as typed notes, and so were missing. */
  unreadable?: number;
  /** The column is not in the file, but computed by this formula. */
  formula?: string;
  /** All that the formula reads, directly or through other formulas, each after those that it needs. */
  inputs?: ColumnSchema[];
}

/** All that printing a value needs. */
export type Written = Pick<ColumnSchema, "type" | "clock">;

/** What a guess may have cost. It tells whether the column can be converted, or must be read again. */
export interface Doubts {
  /** Spellings that were read as missing, unless a blank was the only one. */
  gapSpellings?: string[];
  /** The cells fit another decimal mark or date order as well as the one that was taken. */
  ambiguous?: boolean;
  /** Why it has no values, where the file tells: "formulas with no saved value". */
  whyEmpty?: string;
  /** By row, where one of `missingCodes` stood. */
  codedRows?: Map<number, number>;
  /** By row, 1 where its formula divided by zero or took a logarithm that there is none of. */
  isUndefined?: Uint8Array;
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

/** What earlier releases read in a column, where that differs from today. Their trees get this in its place. */
export interface FormerColumn {
  /** It may be one that the table no longer has. */
  name: string;
  /** What the column is called today, if it is still read but under another name. */
  renamed?: string;
  /** By row: a value, with NaN for a missing one, or a cell's text. A row without an entry is as it is today. */
  cells: Float64Array | Float32Array | (number | string)[];
  /** Given where `cells` replace the whole column. They then serve only a tree that describes it in the same way. */
  schema?: Pick<ColumnSchema, "type" | "clock" | "units">;
}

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
  former?: FormerColumn[];
  encoding: string;
  delimiter: string;
  quote: string;
  /** The line, counting from 1, that held the column names, or 0 if none did. */
  headerLine: number;
  /** Every guess made and every line dropped while reading. */
  warnings: string[];
}
