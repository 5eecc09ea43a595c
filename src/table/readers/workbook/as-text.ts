import { byteCounter } from "../../limits.ts";
import type { DecimalMark } from "../../table.ts";
import { formatClock } from "../../values/clock.ts";
import { DAY_MS } from "../../values/date.ts";
import type { Cell } from "./sheets.ts";

/** Day 0 in each of Excel's two calendars. A time of day or a duration is a date in the two months after it. */
const EPOCHS = [Date.UTC(1899, 11, 30), Date.UTC(1904, 0, 1)];
const LONGEST_DURATION = 60 * DAY_MS;

/** A sheet as CSV, a line for each row, written so that no number or date can be read in two ways. */
export function asCsv(rows: Cell[][], decimal: DecimalMark = "."): Blob {
  const epochs = (rows[0] ?? []).map((_, column) => epochOfDurations(rows, column));
  const countText = byteCounter();
  const lines = rows.map((cells) => {
    if (cells.every((cell) => cell === null)) return "\n";
    const texts = cells.map((cell, column) => textOf(cell, decimal, epochs[column]));
    // Cells share their strings, so a small file can hold any amount of text.
    for (const text of texts) countText(text.length + 1);
    return texts;
  });
  const quoted = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return new Blob([
    lines.map((texts) => (texts === "\n" ? texts : `${texts.map(quoted).join()}\n`)).join(""),
  ]);
}

function textOf(cell: Cell, decimal: DecimalMark, epoch?: number): string {
  if (cell === null) return "";
  if (typeof cell === "string") return cell;
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  // With three decimals, it could pass for thousands.
  if (typeof cell === "number")
    return String(cell)
      .replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0")
      .replace(".", decimal);
  // A day's fraction is not exact in binary, and the library rounds it down.
  const time = cell.getTime() + Number((cell.getTime() + 1) % 1000 === 0);
  if (Number.isNaN(time)) return "#VALUE!";
  if (epoch !== undefined) return formatClock((time - epoch) / 1000, "h:mm:ss");
  return new Date(time)
    .toISOString()
    .replace(/(T00:00:00\.000|\.000)?Z$/, "")
    .replace("T", " ");
}

function epochOfDurations(rows: Cell[][], column: number): number | undefined {
  const isWithin = (epoch: number, cell: Cell): boolean =>
    !(cell instanceof Date) || (cell.getTime() >= epoch && cell.getTime() < epoch + LONGEST_DURATION);
  return EPOCHS.find((epoch) => rows.every((cells) => isWithin(epoch, cells[column])));
}
