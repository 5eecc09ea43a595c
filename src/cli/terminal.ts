import { once } from "node:events";
import { printable } from "../export/quote.ts";
import { failedTo } from "./files.ts";

/** A reader such as `head` closes the pipe once it has enough, which is no fault. */
export class ClosedPipeError extends Error {}

let isLinePassing = false;

/** Writes to standard output, and waits for a slow reader so that chunks do not pile up in memory. */
export async function print(text: string): Promise<void> {
  showPassing("");
  try {
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EPIPE") throw new ClosedPipeError();
    failedTo("write to standard output")(error);
  }
}

/** One line on standard error. */
export function tell(message: string): void {
  showPassing("");
  process.stderr.write(`${printable(message)}\n`);
}

/** For a terminal: a line on standard error that whatever is written next will replace. */
export function showPassing(line: string): void {
  if (!isLinePassing && line === "") return;
  process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || Infinity) - 1)}`);
  isLinePassing = line !== "";
}

export function warn(warnings: string[]): void {
  for (const warning of warnings) tell(`warning: ${warning}`);
}

/** A row's last cell may run on without widening its column. */
export function columnWidths(rows: string[][]): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, printable(cell).length);
    }
  }
  return widths;
}

/** Rows of cells as aligned lines. */
export function aligned(rows: string[][], widths = columnWidths(rows)): string {
  const line = (row: string[]): string =>
    row.map((cell, column) => printable(cell).padEnd(widths[column] ?? 0)).join("  ");
  return rows.map((row) => `${line(row).trimEnd()}\n`).join("");
}
