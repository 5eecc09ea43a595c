import { InputError } from "../../core/input-error.ts";
import type { ColumnSchema, ColumnType, DateOrder, DecimalMark } from "../table.ts";
import { DATE_ORDERS } from "../values/date.ts";

/** What the user can say about a file in place of a guess. Plain JSON, so it can be stored and sent to a worker. */
export interface ReadOverrides {
  /** Any label that `TextDecoder` knows, such as `"windows-1251"`. */
  encoding?: string;
  delimiter?: string;
  quote?: string;
  /** The line, counting from 1, that holds the column names. 0 says that the file has none. */
  headerLine?: number;
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  /** Pairs of a column's name and its type. */
  types?: [name: string, type: ColumnType][];
}

export interface ReadOptions extends Omit<ReadOverrides, "types"> {
  /** Column types by name, as an object, a `Map` or a list of pairs. */
  types?: Iterable<readonly [string, ColumnType]> | Record<string, ColumnType>;
  /** A tree. Its columns are read with the types, date order and labels that it was trained on. */
  like?: { columns: ColumnSchema[]; target: ColumnSchema };
  /** Keeps totals and rows of only missing values, so that predictions line up with the file. On where `like` is given. */
  everyRow?: boolean;
  /** Aborting rejects the read with the signal's reason. */
  signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

export const COLUMN_TYPES: readonly ColumnType[] = ["number", "category", "date", "text"];

/** Checks options that may come from a command line, a link or untyped code, and puts them in one form. */
export function checkOverrides(options: ReadOptions): ReadOverrides {
  const { encoding, quote, headerLine, decimal, dateOrder, types = [] } = options;
  const delimiter = options.delimiter === "\\t" || options.delimiter === "tab" ? "\t" : options.delimiter;
  const pairs = (Symbol.iterator in types ? [...types] : Object.entries(types)) as [string, ColumnType][];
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
  for (const [name, type] of pairs) {
    check(`type of "${name}"`, type, () => COLUMN_TYPES.includes(type), "number, category, date or text");
  }
  return { encoding, delimiter, quote, headerLine, decimal, dateOrder, types: pairs };
}
