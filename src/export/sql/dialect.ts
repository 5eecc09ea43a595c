import type { ColumnSchema } from "../../table/table.ts";

/** A column in a query: as it is stored, whatever its type, and as trimmed text. */
export interface SqlCell {
  schema: ColumnSchema;
  stored: string;
  text: string;
}

/** Both parts are evaluated only for a cell that is not missing, and `value` only for a valid one. */
export interface Parse {
  isValid: string;
  value: string;
}

/** What differs between databases. */
export interface DialectRules {
  label: string;
  types: { text: string; number: string };
  name(identifier: string): string;
  text(value: string): string;
  /** Floating point, where a bare literal would be computed with in decimals. */
  number(value: number): string;
  toText(stored: string): string;
  withoutDots(text: string): string;
  /** The function that gives a part's position in a text. */
  find: string;
  /** Stops the query. The error quotes `message`, and where it can, the cell's `text`. */
  fail(message: string, text: string): string;
  parseNumber(cell: Omit<SqlCell, "schema">): Parse;
  /** To milliseconds since 1970, whatever the connection's time zone. A time without a zone is in UTC. */
  parseDate(cell: SqlCell): Parse;
  /** For a database that loads a time of day as that time today. */
  withoutDay?: (text: string) => string;
}

export const STANDARD = {
  types: { text: "TEXT", number: "DOUBLE" },
  name: (identifier) => `"${identifier.replaceAll('"', '""')}"`,
  text: (value) => `'${value.replaceAll("'", "''")}'`,
  number: (value) => (String(value).includes("e") ? String(value) : `${value}e0`),
  toText: (stored) => `CAST(${stored} AS TEXT)`,
  find: "INSTR",
  withoutDots: (text) => `RTRIM(${text}, '.')`,
} satisfies Partial<DialectRules>;
