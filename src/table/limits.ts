import { InputError } from "../core/input-error.ts";
import { countOf } from "./wording.ts";

const MEGABYTE = 2 ** 20;

export const LIMITS = {
  /** Counted after gunzip. */
  bytes: 512 * MEGABYTE,
  cells: 50_000_000,
  columns: 5000,
  classes: 1000,
  formulas: 100,
  /** Characters in one row. Without this, a file with no line ends would be held whole. */
  rowLength: 16 * MEGABYTE,
  /** Different spellings in one column: a `Map` holds little more. */
  labels: 16_000_000,
};

export function checkBytes(bytes: number): void {
  if (bytes <= LIMITS.bytes) return;
  throw new InputError(
    `The file holds more than the limit of ${LIMITS.bytes / MEGABYTE} MB of text. Use a sample of its rows.`,
  );
}

/** Adds up lengths, for a format in which a small file can unpack to any amount. */
export function byteCounter(): (bytes: number) => void {
  let total = 0;
  return (bytes) => {
    total += bytes;
    checkBytes(total);
  };
}

export function checkColumns(columns: number): void {
  if (columns <= LIMITS.columns) return;
  throw new InputError(
    `The file has more than the limit of ${countOf(LIMITS.columns, "column")}. Keep only the columns that you need.`,
  );
}

export function checkCells(rows: number, columns: number): void {
  if (rows * columns <= LIMITS.cells) return;
  const fitting = countOf(Math.floor(LIMITS.cells / columns), "row");
  throw new InputError(
    `The file has more than the limit of ${LIMITS.cells / 1e6} million cells. Use a sample of at most ${fitting}, or fewer columns.`,
  );
}

export function checkRowLength(length: number, line: number): void {
  if (length <= LIMITS.rowLength) return;
  throw new InputError(
    `Line ${line} is longer than the limit of ${LIMITS.rowLength / MEGABYTE} MB. A CSV file has one line for each row, with at most ${countOf(LIMITS.columns, "column")}.`,
  );
}

export function checkLabels(labels: number, column: string): void {
  if (labels <= LIMITS.labels) return;
  throw new InputError(
    `Column "${column}" has more than the limit of ${LIMITS.labels / 1e6} million different labels. Remove it from the file.`,
  );
}
