import { countOf, LineTally, quoted } from "../../wording.ts";
import type { Header } from "./header.ts";
import {
  isDecoration,
  isFootnote,
  isPlainSummary,
  isRemark,
  isTotalWord,
  mayStartSummary,
  type Statistic,
  summaryLabelOf,
} from "./non-data-rows.ts";
import { filledCells, trimCells } from "./profile.ts";
import { unshifted } from "./shifted.ts";
import type { Records } from "./tokeniser.ts";

/** How many of the last rows wait to see whether they are the table's foot. */
export const FOOT_ROWS = 24;
const MOST_SUMMARIES = 8;

/** A row that may sum up the others. Only its numbers can tell, and until then it is among the data. */
export interface Suspect {
  row: number;
  line: number;
  cells: string[];
  /** The cell that makes it look like a summary, if any does. */
  label?: string;
  /** What that names, if not a total. */
  statistic?: Statistic;
}

/** Picks the data out of the rows below the header, and keeps count of what it drops or repairs. */
export class Body {
  /** The rows handed over so far that may be summaries. */
  readonly suspects: Suspect[] = [];
  /** By their place among those rows, the ones that an unquoted delimiter had shifted, as they were. */
  readonly shifted = new Map<number, string[]>();
  readonly #delimiter: string;
  readonly #summaries: ReadonlySet<number>;
  #released = 0;
  readonly #header: Header;
  readonly #everyRow: boolean;
  readonly #width: number;
  readonly #names: Set<string>;
  readonly #held: Records = { cells: [], lines: [] };
  /** The lines of the held rows that follow a blank one. */
  readonly #afterBlank = new Set<number>();
  readonly #tallies = {
    blank: new LineTally(),
    remark: new LineTally(),
    header: new LineTally(),
    total: new LineTally(),
    keptTotal: new LineTally(),
    short: new LineTally(),
    long: new LineTally(),
    shifted: new LineTally(),
    otherTable: new LineTally(),
  };
  #firstRemark = "";
  /** Blank lines at the very end are not worth a word, so a run of them is counted only when more follows. */
  #firstBlankLine = 0;
  /** The lines of the held rows that start like a total. */
  readonly #totalLines = new Set<number>();
  /** Where each column is now, once a repeated header has put them in another order. */
  #order: number[] | undefined;
  /** The line after a title that follows a blank one, where another table may begin. */
  #lineUnderTitle = 0;

  /** With `everyRow`, totals and rows of missing values are data. `summaries` are lines that proved to be such. */
  constructor(
    header: Header,
    delimiter: string,
    everyRow: boolean,
    summaries: ReadonlySet<number> = new Set(),
  ) {
    this.#delimiter = delimiter;
    this.#summaries = summaries;
    this.#everyRow = everyRow;
    this.#header = header;
    this.#width = header.names.length;
    this.#names = new Set([...header.names, ...header.rows.map((row) => row[0])]);
  }

  /** The rows that are now known to be data, each as wide as the header. */
  push({ cells, lines }: Records): Records {
    const held = this.#held;
    for (let index = 0; index < cells.length && this.#tallies.otherTable.count === 0; index++) {
      const line = lines[index];
      if (line < this.#header.dataLine) continue;
      const row = cells[index];
      if (this.#summaries.has(line)) {
        this.#tallies.total.add(line);
        this.#firstBlankLine = 0;
        continue;
      }
      const isOrdinary = line !== this.#lineUnderTitle && this.#isOrdinary(row);
      if (!isOrdinary && !this.#keeps(row, line)) continue;
      held.cells.push(this.#order ? this.#order.map((column) => row[column] ?? "") : row);
      held.lines.push(line);
    }
    return this.#release(held.cells.length - FOOT_ROWS);
  }

  /** The last rows, less any footnotes. */
  finish(): Records {
    const { cells, lines } = this.#held;
    const { profile } = this.#header;
    const rows = cells.map(trimCells);
    let end = rows.length;
    // A note under another note counts as set apart too.
    for (let index = end - 1; index > 0 && isFootnote(rows[index], this.#width, profile, true); index--) {
      if (this.#isSafe(rows[index])) break;
      if (isFootnote(rows[index], this.#width, profile, this.#afterBlank.has(lines[index]))) end = index;
    }
    for (let index = end; index < rows.length; index++) this.#noteRemark(rows[index], lines[index]);
    return this.#release(end, end - MOST_SUMMARIES);
  }

  warnings(): string[] {
    const { blank, remark, header, total, keptTotal, short, long, shifted, otherTable } = this.#tallies;
    const cells = countOf(this.#width, "cell");
    const messages = {
      blank: `Skipped ${countOf(blank.count, "blank row")} (${blank}).`,
      remark: `Skipped ${countOf(remark.count, "row")} of comments or footnotes (${remark}): ${quoted(this.#firstRemark)}.`,
      header: `Skipped ${countOf(header.count, "row")} repeating the header (${header}).`,
      total: `Dropped ${countOf(total.count, "row")} of totals or other summaries (${total}). Set "every row" to keep them.`,
      keptTotal: `Kept ${countOf(keptTotal.count, "row")} labelled as a total (${keptTotal}), since it is among the data. Remove any that is no data.`,
      short: `Found ${countOf(short.count, "row")} with fewer than ${cells} (${short}). The cells at the end were read as missing.`,
      long: `Found ${countOf(long.count, "row")} with more than ${cells} (${long}). The extra cells were ignored: look there for a delimiter that needs quotes.`,
      shifted: `Mended ${countOf(shifted.count, "row")} that an unquoted ${quoted(this.#delimiter)} had shifted (${shifted}). Any cell whose column stayed unclear is missing: put quotes around the cell that has it.`,
      otherTable: `Another table starts on ${otherTable}. Its rows, and all below, were not read.`,
    };
    const kinds = Object.keys(messages) as (keyof typeof messages)[];
    return kinds.filter((kind) => this.#tallies[kind].count > 0).map((kind) => messages[kind]);
  }

  /** The quick test that nearly every row passes. */
  #isOrdinary(row: string[]): boolean {
    if (row.length !== this.#width || this.#firstBlankLine > 0) return false;
    const first = row[0].trim();
    if (first === "" || first === this.#header.names[0]) return false;
    const isPlain = first[0] >= "0" && first[0] <= "9";
    if (isPlain) return !first.endsWith("otal");
    if (/^([#`~=_|+:─━]|--|\/\/)/.test(first) || this.#names.has(first) || mayStartSummary(first))
      return false;
    return this.#width === 1 || row[1] !== "";
  }

  #isSafe(row: string[]): boolean {
    return this.#everyRow && row.length >= this.#width - Number(this.#header.names.at(-1) === "");
  }

  #keeps(untrimmed: string[], line: number): boolean {
    const { profile, names, rows } = this.#header;
    const tallies = this.#tallies;
    const row = trimCells(untrimmed);
    const isSafe = this.#isSafe(row);
    if (!isSafe && !row.some(Boolean)) {
      this.#firstBlankLine ||= line;
      return false;
    }
    const afterBlank = this.#firstBlankLine > 0;
    const isSetApart = afterBlank || line === this.#lineUnderTitle;
    for (let blank = this.#firstBlankLine || line; blank < line; blank++) tallies.blank.add(blank);
    this.#firstBlankLine = 0;
    if (isDecoration(row) && (!isSafe || line === this.#header.dataLine)) return false;

    if (rows.some((heading) => heading.every((cell, index) => cell === (row[index] ?? "")))) {
      this.#order = undefined;
      tallies.header.add(line);
    } else if (this.#isRearrangedHeader(row)) {
      this.#order = names.map((name) => row.indexOf(name));
      tallies.header.add(line);
    } else if (!this.#everyRow && isPlainSummary(row, profile)) tallies.total.add(line);
    else if (!isSafe && isRemark(row, this.#width, profile)) {
      this.#noteRemark(row, line);
      if (isSetApart) this.#lineUnderTitle = line + 1;
    } else if (isSetApart && this.#startsOtherTable(row)) tallies.otherTable.add(line);
    else {
      if (afterBlank) this.#afterBlank.add(line);
      if (summaryLabelOf(row, false)) this.#totalLines.add(line);
      return true;
    }
    return false;
  }

  /** Exports that were joined together may have their columns in another order, or fewer of them. */
  #isRearrangedHeader(row: string[]): boolean {
    if (!this.#header.line || !row.every((cell) => this.#names.has(cell))) return false;
    const isEachOnce = row.length >= Math.max(2, this.#width / 2) && new Set(row).size === row.length;
    return isEachOnce && this.#header.profile.singlesOut(row);
  }

  #startsOtherTable(row: string[]): boolean {
    const { profile } = this.#header;
    const isNames = filledCells(row) > 2 || filledCells(row) === this.#width;
    const isProse = row.some((cell) => /[.:]$|: /.test(cell));
    if (!isNames || isProse || /\d/.test(row[0]) || !profile.isForeign(row)) return false;
    const { misfits, newLabels } = profile.weigh(row);
    return misfits > 0 && (misfits + newLabels > 1 || row.length !== this.#width);
  }

  #noteRemark(row: string[], line: number): void {
    this.#firstRemark ||= row.join(" ").trim();
    this.#tallies.remark.add(line);
  }

  #release(rows: number, footStart = Infinity): Records {
    const width = this.#width;
    const cells = this.#held.cells.splice(0, rows);
    const lines = this.#held.lines.splice(0, rows);
    for (let index = 0; index < cells.length; index++) {
      if (cells[index].length > width)
        cells[index] = this.#mended(cells[index], this.#released + index, lines[index]);
      const row = cells[index];
      if (row.length > width && filledCells(row.slice(width)) > 0) this.#tallies.long.add(lines[index]);
      // A delimiter after the header's last name does not make the rows short.
      if (row.length < width && this.#header.names.slice(row.length).some(Boolean))
        this.#tallies.short.add(lines[index]);
      while (row.length < width) row.push("");
      const isAtFoot = index >= footStart && this.#released + index > 0;
      if (isAtFoot || (this.#totalLines.size > 0 && this.#totalLines.delete(lines[index])))
        this.#suspect(trimCells(row), this.#released + index, lines[index], isAtFoot);
      if (this.#afterBlank.size > 0) this.#afterBlank.delete(lines[index]);
    }
    this.#released += cells.length;
    return { cells, lines };
  }

  #mended(cells: string[], row: number, line: number): string[] {
    const mended = unshifted(cells, this.#width, this.#delimiter, this.#header.profile);
    if (!mended) return cells;
    this.shifted.set(row, cells);
    this.#tallies.shifted.add(line);
    return mended;
  }

  #suspect(cells: string[], row: number, line: number, isAtFoot: boolean): void {
    if (isTotalWord(cells[0])) this.#tallies.keptTotal.add(line);
    const found = summaryLabelOf(cells, isAtFoot);
    if (this.#everyRow || (!found && this.#header.profile.weigh(cells).knownLabels > 0)) return;
    this.suspects.push({ row, line, cells, ...found });
  }
}
