import { InputError } from "../../core/input-error.ts";
import type { ColumnSchema, ColumnType, DateOrder, DecimalMark } from "../table.ts";
import { DATE_ORDERS } from "../values/date.ts";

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
  const check = <T>(what: string, value: T | undefined, isValid: (value: T) => boolean, allowed: string) => {
    if (value !== undefined && !isValid(value))
      throw new InputError(`The ${what} must be ${allowed}, not "${value}".`);
  };
  check("quote", quote, (mark) => /^[^\s\w]$/.test(mark), `one character, such as " or '`);
  check(
    "delimiter",
    delimiter,
    (mark) => /^[^\r\n"\ufeff]{1,8}$/.test(mark) && mark !== quote,
    "a character other than the quote, such as ; or tab",
  );
  check(
    "header line",
    headerLine,
    (line) => Number.isInteger(line) && line >= 0,
    "a line number from 1, or 0 for none",
  );
  check("decimal mark", decimal, (mark) => mark === "." || mark === ",", '"." or ","');
  check("date order", dateOrder, (order) => DATE_ORDERS.includes(order), "dmy, mdy or ymd");
  for (const [name, type] of types) {
    check(
      `type of "${name}"`,
      type,
      () => COLUMN_TYPES.includes(type),
      "number, category, ordered, date or text",
    );
  }
  for (const [name, levels] of orders) {
    const isList = (): boolean => Array.isArray(levels) && levels.every((level) => typeof level === "string");
    check(`order of "${name}"`, levels, isList, "a list of its labels");
  }
  check(
    "first year",
    firstYear,
    (year) => Number.isInteger(year) && year >= 1000 && year <= 9900,
    "a year such as 1900",
  );
  check("sheet", sheet, (name) => typeof name === "string", "a sheet's name");
  return {
    encoding,
    delimiter,
    quote,
    headerLine,
    decimal,
    dateOrder,
    firstYear,
    sheet,
    everyRow,
    missingWords,
    types,
    orders,
  };
}

function pairsOf<T>(byColumn: ByColumn<T> = []): [string, T][] {
  return (Symbol.iterator in byColumn ? [...byColumn] : Object.entries(byColumn)) as [string, T][];
}
