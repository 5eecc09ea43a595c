import type { Loader } from "../notation.ts";

/** Both parts are evaluated only for a cell that is not missing, and `value` only for a valid one. */
export interface Parse {
  isValid: string;
  value: string;
  /** True of the cells that the column's `refusalOf` is about, if it has one. */
  isRefused?: string;
}

/** What differs between databases. */
export interface DialectRules {
  label: string;
  types: { text: string; number: string; integer: string };
  /** Its own imports, which name a column with a blank or repeated header. Without one, whoever makes the table does. */
  loaders: Loader[];
  name(identifier: string): string;
  /** In bytes. */
  longestName?: number;
  text(value: string): string;
  /** Floating point, where a bare literal would be computed with in decimals. */
  number(value: number): string;
  toText(stored: string): string;
  /** Whether a column was loaded as text. */
  isText(stored: string): string;
  /** At least the letters of ASCII, and those in the same way in every locale. */
  lower(text: string): string;
  join(...texts: string[]): string;
  /** Without any of some characters at its start, or at its end. */
  ltrim(text: string, characters: string): string;
  rtrim(text: string, characters: string): string;
  withoutDots(text: string): string;
  /** The functions that give a part's position in a text, and a text's length in characters. */
  find: string;
  length: string;
  /** Keeps the planner from merging a step into the next, which would repeat its work at each mention. */
  fence?: string;
  /** Stops the query. The error quotes `message`, and where it can, the cell's `text`. */
  fail(message: string, text: string): string;
  /** Whether a text is a plain number. */
  isNumber(text: string): string;
  /** For a column of plain numbers, where there is a shorter way than by its text. */
  parseStored?(stored: string, text: string): Parse;
  /** ISO text to milliseconds since 1970, whatever the connection's time zone. A time without a zone is in UTC. */
  parseDate(text: string): Parse;
  /** For a database whose instants print in the connection's zone without saying so. Unless `isSure`, one may have. */
  instantIn?(stored: string, column: string): Parse & { isSure?: string };
  /** For a database that loads a time of day as that time today. */
  withoutDay?(text: string): string;
}

export const DIGITS = "0123456789";

const literal = (value: string): string => `'${value.replaceAll("'", "''")}'`;

export const STANDARD = {
  types: { text: "TEXT", number: "DOUBLE", integer: "INTEGER" },
  name: (identifier) => `"${identifier.replaceAll('"', '""')}"`,
  text: literal,
  number: (value) => (String(value).includes("e") ? String(value) : `${value}e0`),
  toText: (stored) => `CAST(${stored} AS TEXT)`,
  isText: (stored) => `LOWER(TYPEOF(${stored})) IN ('text', 'varchar')`,
  lower: (text) => `LOWER(${text})`,
  join: (...texts) => texts.join(" || "),
  ltrim: (text, characters) => `LTRIM(${text}, ${literal(characters)})`,
  rtrim: (text, characters) => `RTRIM(${text}, ${literal(characters)})`,
  withoutDots: (text) => `RTRIM(${text}, '.')`,
  find: "INSTR",
  length: "LENGTH",
} satisfies Partial<DialectRules>;
