import type { Pacer } from "../../../core/pacer.ts";
import { checkBytes, checkCells } from "../../limits.ts";
import { DAY_MS } from "../../values/date.ts";
import { parsePlainNumber } from "../../values/plain-number.ts";
import { type Format, formatOf, GENERAL, MARCH_1900, UNIX_EPOCH } from "./formats.ts";
import { isTrue, type Tab, type Workbook } from "./workbook.ts";
import { RichText, unescaped, type Visitor, visitXml, type XmlAttributes, XmlError } from "./xml.ts";

/** Only the rows and columns that have cells, so that a far cell costs no more than a near one. */
export interface Sheet {
  /** Each row's number in Excel, from 1. Everywhere else, a row is an index into this. */
  lines: number[];
  /** By place from 0, with holes. */
  columns: SheetColumn[];
  merges: Range[];
  /** One of `UNIX_EPOCH`. */
  epoch: number;
}

/** Its arrays go by row, with holes. */
export interface SheetColumn {
  /** Apart from the texts, so that the engine holds them unboxed. */
  numbers: number[];
  texts: string[];
  /** Of its numbers, but for those in the format "General". */
  formats: Format[];
  /** How many of its formulas have no saved value. */
  unsaved: number;
}

/** Lines from 1 and places from 0, with both ends included. */
export interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

const EXCEL = { lines: 2 ** 20, columns: 2 ** 14 };
const [POINT, LETTER_A] = [".".charCodeAt(0), "A".charCodeAt(0)];
const ISO = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d(?::[\d.]+)?)?(Z|[-+][\d:]+)?$/;
/** For an ISO cell that has no format of its own. */
const [ISO_DATE, ISO_TIME] = [formatOf(22), formatOf(21)];

/** With `isEnough`, only its top is unpacked. */
export async function readSheet(
  book: Workbook,
  { entry }: Tab,
  pacer: Pacer,
  isEnough?: (rows: number, bytes: number) => boolean,
): Promise<Sheet> {
  if (!isEnough) checkBytes(book.sharedSize + entry.uncompressedSize);
  const builder = new SheetBuilder(book, isEnough);
  await visitXml(entry, builder, pacer);
  return builder.finish();
}

class SheetBuilder implements Visitor {
  readonly sheet: Sheet;
  readonly isEnough: Visitor["isEnough"];
  readonly #book: Workbook;
  readonly #runs = new RichText();
  /** By place: the rows of its formulas, for as long as all of them were saved as 0. */
  readonly #zeroFormulas = new Map<number, number[] | undefined>();
  #width = 0;
  // The cell that is being read. Without an address, a cell or a row follows the one before.
  #line = 0;
  #isNumbered = false;
  #place = -1;
  #cell: XmlAttributes = {};
  #saved: string | undefined;
  #isFormula = false;

  constructor(book: Workbook, isEnough?: (rows: number, bytes: number) => boolean) {
    this.#book = book;
    this.sheet = {
      lines: [],
      columns: [],
      merges: [],
      epoch: UNIX_EPOCH[isTrue(book.date1904) ? 1904 : 1900],
    };
    this.isEnough = (bytes) => isEnough?.(this.sheet.lines.length, bytes) ?? false;
  }

  open(name: string, attributes: () => XmlAttributes): void {
    if (name === "c") {
      this.#cell = attributes();
      this.#saved = undefined;
      this.#isFormula = false;
      const address = this.#cell.r;
      this.#place = address ? placeOf(address) : this.#place + 1;
      // Some writers number the cells and not the rows.
      if (address && !this.#isNumbered) this.#line = lineOf(address) || this.#line;
    } else if (name === "row") {
      const { r: number } = attributes();
      this.#line = Number(number ?? this.#line + 1);
      this.#isNumbered = number !== undefined;
      this.#place = -1;
    } else if (name === "mergeCell") this.sheet.merges.push(rangeOf(attributes().ref ?? ""));
  }

  close(name: string, text: string): void {
    if (name === "v") this.#saved = text;
    else if (name === "c") this.#endCell();
    else if (name === "f") this.#isFormula = true;
    else this.#runs.close(name, text);
  }

  finish(): Sheet {
    // XlsxWriter and others save 0 for every formula, and leave the work to Excel.
    for (const [place, rows = []] of this.#zeroFormulas) {
      const column = this.sheet.columns[place];
      for (const row of rows) setCell(column, row);
      column.unsaved += rows.length;
    }
    return this.sheet;
  }

  #endCell(): void {
    const { t: type = "n", s: style = 0 } = this.#cell;
    const saved = this.#saved;
    const inline = this.#runs.take();
    if (inline) this.#put(inline);
    else if (saved) this.#putSaved(type, saved, this.#book.formats[Number(style)] ?? GENERAL);
    else if (this.#isFormula && (type !== "str" || saved === undefined)) this.#column().unsaved++;
    if (this.#isFormula && saved && this.#book.recalculates) this.#noteFormula(saved);
  }

  #putSaved(type: string, saved: string, format: Format): void {
    if (type === "n") {
      const plain = parsePlainNumber(saved, POINT);
      const value = Number.isNaN(plain) && saved.trim() ? Number(saved) : plain;
      if (Number.isFinite(value)) this.#put(value, format);
      else this.#put(unescaped(saved).trim());
    } else if (type === "s") {
      const text = this.#book.strings[Number(saved)];
      if (text === undefined) throw new XmlError(`row ${this.#line} refers to a text that is absent`);
      this.#put(text);
    } else if (type === "b") this.#put(/1|true/i.test(saved) ? "TRUE" : "FALSE");
    else if (type === "d") this.#putIso(saved, format);
    else this.#put(unescaped(saved));
  }

  /** As a number of days, like any other date. Without a zone, it is the time on the clock, wherever it is read. */
  #putIso(text: string, format: Format): void {
    const [whole, day, time = "00:00", zone = "Z"] = ISO.exec(text.trim()) ?? [];
    const days = whole
      ? Date.parse(`${day ?? "1970-01-01"}T${time}${day ? zone : "Z"}`) / DAY_MS
      : Number.NaN;
    const serial = day ? days + this.sheet.epoch : days;
    const isEarly = this.sheet.epoch === UNIX_EPOCH[1900] && serial >= 1 && serial < MARCH_1900;
    const own = day ? ISO_DATE : ISO_TIME;
    if (Number.isNaN(serial)) this.#put(text);
    else this.#put(serial - Number(isEarly), format.kind === "number" ? own : format);
  }

  #put(value: number | string, format = GENERAL): void {
    if (value === "") return;
    const { lines } = this.sheet;
    if (this.#line !== lines[lines.length - 1]) this.#startRow();
    addCell(this.#column(), lines.length - 1, value, format.id === GENERAL.id ? undefined : format);
  }

  #startRow(): void {
    const { lines } = this.sheet;
    // More rows than Excel can show are welcome, but not more empty ones.
    if (!(this.#line > (lines.at(-1) ?? 0) && this.#line - lines.length <= EXCEL.lines))
      throw new XmlError(`it has a row numbered ${this.#line} after row ${lines.at(-1) ?? 0}`);
    checkCells(lines.length, this.#width);
    lines.push(this.#line);
  }

  #column(): SheetColumn {
    const { columns, lines } = this.sheet;
    if (columns[this.#place]) return columns[this.#place];
    if (!(this.#place >= 0 && this.#place < EXCEL.columns))
      throw new XmlError(`row ${this.#line} has a cell outside the sheet`);
    checkCells(lines.length - 1, ++this.#width);
    columns[this.#place] = { numbers: [], texts: [], formats: [], unsaved: 0 };
    return columns[this.#place];
  }

  #noteFormula(saved: string): void {
    const zeros = this.#zeroFormulas;
    if (saved !== "0") zeros.set(this.#place, undefined);
    else if (!zeros.has(this.#place)) zeros.set(this.#place, [this.sheet.lines.length - 1]);
    else zeros.get(this.#place)?.push(this.sheet.lines.length - 1);
  }
}

/** 27 for "AB12". */
function placeOf(address: string): number {
  let place = 0;
  for (let at = 0; address.charCodeAt(at) >= LETTER_A; at++)
    place = 26 * place + (address.charCodeAt(at) & 31);
  return place - 1;
}

function lineOf(address: string): number {
  return Number(address.replace(/^\D+/, ""));
}

function rangeOf(reference: string): Range {
  const [first, last = first] = reference.replaceAll("$", "").split(":");
  return { top: lineOf(first), bottom: lineOf(last), left: placeOf(first), right: placeOf(last) };
}

/** "AB" for 27. */
export function lettersOf(place: number): string {
  return place < 0
    ? ""
    : lettersOf(Math.floor(place / 26) - 1) + String.fromCharCode(LETTER_A + (place % 26));
}

/** The places of the columns that the sheet has. */
export function placesOf({ columns }: Sheet): number[] {
  return Object.keys(columns).map(Number);
}

export function cellOf(column: SheetColumn | undefined, row: number): number | string | undefined {
  return column?.numbers[row] ?? column?.texts[row];
}

/** Without a value, it empties the cell. */
export function setCell(column: SheetColumn, row: number, value?: number | string, format?: Format): void {
  for (const cells of [column.numbers, column.texts, column.formats]) delete cells[row];
  if (value !== undefined) addCell(column, row, value, format);
}

function addCell(
  { numbers, texts, formats }: SheetColumn,
  row: number,
  value: number | string,
  format?: Format,
): void {
  if (typeof value === "number") numbers[row] = value;
  else texts[row] = value;
  if (format) formats[row] = format;
}

/** For each row, how many cells it has in these columns. */
export function cellsByRow({ lines, columns }: Sheet, places: number[]): Int32Array {
  const counts = new Int32Array(lines.length);
  for (const place of places) {
    for (const cells of [columns[place].numbers, columns[place].texts])
      cells.forEach((_, row) => void counts[row]++);
  }
  return counts;
}

/** The first and last rows that are more than half full, which titles and footnotes are not. */
export function fullRows(counts: Int32Array): [first: number, last: number] {
  const half = counts.reduce((most, count) => Math.max(most, count), 0) / 2;
  return [counts.findIndex((count) => count > half), counts.findLastIndex((count) => count > half)];
}
