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
  /** With `false`, words such as "N/A" are labels like any other, and a code such as -999 is a number. */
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
  const delimiter = options.delimiter === "\\t" || options.delimiter === "tab" ? "\t" : options.delimiter;
  const isDelimiter = (mark: string) => /^[^\r\n"\ufeff]{1,8}$/.test(mark) && mark !== options.quote;
  const [types, orders] = [pairsOf(options.types), pairsOf(options.orders)];
  for (const [name, type] of types)
    check(`type of "${name}"`, type, oneOf(COLUMN_TYPES), "number, category, ordered, date or text");
  for (const [name, levels] of orders) check(`order of "${name}"`, levels, areTexts, "a list of its labels");
  return {
    encoding: options.encoding,
    delimiter: check(
      "delimiter",
      delimiter,
      isDelimiter,
      "a character other than the quote, such as ; or tab",
    ),
    quote: check("quote", options.quote, (mark) => /^[^\s\w]$/.test(mark), `one character, such as " or '`),
    headerLine: check("header line", options.headerLine, isLine, "a line number from 1, or 0 for none"),
    decimal: check("decimal mark", options.decimal, oneOf(DECIMAL_MARKS), '"." or ","'),
    dateOrder: check("date order", options.dateOrder, oneOf(DATE_ORDERS), "dmy, mdy or ymd"),
    firstYear: check("first year", options.firstYear, isYear, "a year such as 1900"),
    sheet: check("sheet", options.sheet, isText, "a sheet's name"),
    everyRow: options.everyRow,
    missingWords: options.missingWords,
    types,
    orders,
  };
}

function check<T>(what: string, value: T | undefined, isValid: (value: T) => boolean, allowed: string) {
  if (value === undefined || isValid(value)) return value;
  throw new InputError(`The ${what} must be ${allowed}, not "${value}".`);
}

const isText = (value: unknown) => typeof value === "string";
const areTexts = (value: unknown) => Array.isArray(value) && value.every(isText);
const oneOf = (choices: readonly string[]) => (value: string) => choices.includes(value);
const isLine = (line: number) => Number.isInteger(line) && line >= 0;
const isYear = (year: number) => Number.isInteger(year) && year >= 1000 && year <= 9900;

function pairsOf<T>(byColumn: ByColumn<T> = []): [string, T][] {
  return (Symbol.iterator in byColumn ? [...byColumn] : Object.entries(byColumn)) as [string, T][];
}
