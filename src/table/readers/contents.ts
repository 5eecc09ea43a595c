import type { Pacer } from "../../core/pacer.ts";
import type { Table } from "../table.ts";
import type { ColumnPlan } from "./columns/collector.ts";
import type { Reading } from "./columns/reading.ts";
import type { ReadOverrides } from "./options.ts";

/** What the reader of any format is asked. */
export interface ReadRequest {
  overrides: ReadOverrides;
  /** The names that the file is expected to have. */
  expected: string[];
  /** Takes the names of all the file's columns, as it writes them. */
  plan(written: string[], untrimmed?: string[]): ColumnPlan[];
  pacer: Pacer;
  onProgress(done: number): void;
  /** Asks delimited text for its `lines`. */
  wantsLines?: boolean;
}

/** What it gives back. */
export interface Contents {
  about: Omit<Table, "columns" | "warnings">;
  columns: Reading[];
  /** For each row, the line that it starts on, counting from 1. */
  lines?: number[];
  /** About the file as a whole. */
  warnings: string[];
  /** The cells of the columns at these places, as the file has them. */
  reread(places: number[]): AsyncIterable<string[][]>;
}

/** For the options that say nothing about a format. */
export function idleWarnings(
  overrides: ReadOverrides,
  idle: (keyof ReadOverrides)[],
  format: string,
): string[] {
  return idle.flatMap((name) =>
    overrides[name] === undefined ? [] : `"${name}" had no effect on ${format}.`,
  );
}
