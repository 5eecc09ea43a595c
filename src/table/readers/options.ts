import { InputError } from "../../core/input-error.ts";
import type { ColumnSchema, ColumnType, DateOrder, DecimalMark } from "../table.ts";
import { DATE_ORDERS } from "../values/date.ts";
import { DECIMAL_MARKS } from "../values/number.ts";

/** An ordered category without an entry in `orders` takes the order that its labels suggest. */
export type TypeChoice = ColumnType | "ordered";

type ByColumn<T> = Iterable<readonly [string, T]> | Record<string, T>;

/** What the user can say about a file in place of a guess. Plain JSON, so it can be stored and sent to a worker. */
export interface ReadOverrides {
  /** Any WHATWG label, such as `"windows-1251"`. */
  encoding?: string;
  delimiter?: string;
  quote?: string;
  /** The line, counting from 1, that holds the column names. 0 says that the file has none. */
  headerLine?: number;
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  /** The first of the hundred years that a two-digit year may stand for, such as 1900. */
  firstYear?: number;
  /** Of a workbook. By default, the first that holds a table. */
  sheet?: string;
  /** Keeps totals and rows of only missing values, so that predictions line up. On where `like` is given. */
  everyRow?: boolean;
  /** With `false`, words such as "N/A" are labels like any other, and only a blank label is missing. */
  missingWords?: boolean;
  /** Pairs of a column's name and its type. */
  types?: [name: string, type: TypeChoice][];
  /** Pairs of a category's name and its labels from least to most. */
  orders?: [name: string, levels: string[]][];
}

export interface ReadOptions extends Omit<ReadOverrides, "types" | "orders"> {
  /** Column types by name, as an object, a `Map` or a list of pairs. */
  types?: ByColumn<TypeChoice>;
  /** Labels from least to most by column name, in the same forms. */
  orders?: ByColumn<string[]>;
  /** A tree. Its columns are read with the types, date order and labels that it was trained on. */
  like?: { columns: ColumnSchema[]; target: ColumnSchema };
  /** Aborting rejects the read with the signal's reason. */
  signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

export const COLUMN_TYPES: readonly TypeChoice[] = ["number", "category", "ordered", "date", "text"];

/** Checks options that may come from a command line, a link or untyped code, and puts them in one form. */
export function checkOverrides(options: ReadOptions): ReadOverrides {
  const { encoding, quote, headerLine, decimal, dateOrder, firstYear, sheet, everyRow, missingWords } =
    options;
  const delimiter = options.delimiter === "\\t" || options.delimiter === "tab" ? "\t" : options.delimiter;
  const [types, orders] = [pairsOf(options.types), pairsOf(options.orders)];
  const isDelimiter = (mark: string) => /^[^\r\n"\ufeff]{1,8}$/.test(mark) && mark !== quote;
  check("quote", quote, (mark) => /^[^\s\w]$/.test(mark), `one character, such as " or '`);
  check("delimiter", delimiter, isDelimiter, "a character other than the quote, such as ; or tab");
  check("header line", headerLine, wholeIn(0, Infinity), "a line number from 1, or 0 for none");
  check("decimal mark", decimal, oneOf(DECIMAL_MARKS), '"." or ","');
  check("date order", dateOrder, oneOf(DATE_ORDERS), "dmy, mdy or ymd");
  for (const [name, type] of types)
    check(`type of "${name}"`, type, oneOf(COLUMN_TYPES), "number, category, ordered, date or text");
  for (const [name, levels] of orders) check(`order of "${name}"`, levels, areTexts, "a list of its labels");
  check("first year", firstYear, wholeIn(1000, 9900), "a year such as 1900");
  check("sheet", sheet, isText, "a sheet's name");
  const layout = { encoding, delimiter, quote, headerLine };
  return { ...layout, decimal, dateOrder, firstYear, sheet, everyRow, missingWords, types, orders };
}

function check<T>(what: string, value: T | undefined, isValid: (value: T) => boolean, allowed: string): void {
  if (value !== undefined && !isValid(value))
    throw new InputError(`The ${what} must be ${allowed}, not "${value}".`);
}

const isText = (value: unknown) => typeof value === "string";
const areTexts = (value: unknown) => Array.isArray(value) && value.every(isText);
const oneOf = (choices: readonly string[]) => (value: string) => choices.includes(value);
const wholeIn = (least: number, most: number) => (value: number) =>
  Number.isInteger(value) && value >= least && value <= most;

function pairsOf<T>(byColumn: ByColumn<T> = []): [string, T][] {
  return (Symbol.iterator in byColumn ? [...byColumn] : Object.entries(byColumn)) as [string, T][];
}
