import { labelKey } from "../../values/labels.ts";
import type { Profile } from "./profile.ts";

/** One of the first rows of a file, trimmed and not blank. */
export interface Row {
  cells: string[];
  line: number;
  filled: number;
  /** A space follows each delimiter, as in a sentence. */
  isSpaced: boolean;
}

const UNIT =
  /^([([].*[)\]]|[-%°$€£].?|[kcmµnd]?[gmls]|km\/h|m\/s|h|min|days?|years?|units?|usd|eur|text|number)$/i;

/** The header's place in `rows`, or -1. */
export function guessHeader(rows: Row[], profile: Profile, width: number, expected: string[] = []): number {
  const keys = new Set(expected.map(labelKey));
  const isExpected = ({ cells, filled }: Row) =>
    cells.filter((cell) => keys.has(labelKey(cell))).length >= Math.min(keys.size, filled / 2 + 0.5) &&
    filled >= Math.min(width, profile.filled) / 2;
  const known = keys.size > 1 ? rows.slice(0, 50).findIndex(isExpected) : -1;
  if (known >= 0 && rows[known].filled > 1) return known;

  const first = rows.findIndex((row) => isFull(row, profile));
  if (first >= 0 && namesSeries(rows[first], profile)) return first;

  const numbered = rows.map(({ cells }) => isNumbering(cells));
  const isRare = numbered.filter(Boolean).length <= Math.max(1, rows.length / 100);
  const isTop = (index: number) =>
    rows.slice(0, index).every(({ filled }) => filled < rows[index].filled - 1 || filled === 1);
  const heads = (index: number) =>
    index < rows.length && isHeading(rows[index], profile, width, isRare && numbered[index] && isTop(index));
  const meritOf = (index: number) =>
    merit(rows[index], width, rows[data]) - (numbered[index] ? 0 : profile.weigh(rows[index].cells).values);
  // The data starts with three rows together that are not headings, lest an export's details pass for it.
  const isData = (index: number) => !heads(index) && isFull(rows[index], profile) && !isComment(rows[index]);
  let data = rows.findIndex((_, index) => isData(index) && !heads(index + 1) && !heads(index + 2));
  if (data < 0) data = rows.length;

  let best = -1;
  for (let index = 0; index < data; index++) {
    if (!heads(index)) continue;
    // On a tie the first wins, as names come before descriptions, unless it was a title or a "Key,value" line.
    const lead = best < 0 ? 1 : meritOf(index) - meritOf(best);
    if (lead > 0 || (lead === 0 && (width === 2 || isApart(rows[index - 1], rows[index])))) best = index;
  }
  if (best >= 0) return best;
  if (data === rows.length) return 0;

  // No words stand over numbers, so only the labels can tell.
  const { values, misfits, knownLabels, newLabels } = profile.weigh(rows[data].cells);
  const hasFraction = rows[data].cells.some((cell) => /^-?\d+[.,]\d+$/.test(cell));
  const hasNames = newLabels > 0 || (misfits > 0 && !/\d/.test(rows[data].cells.join()));
  const looksLikeData =
    values > 0
      ? hasFraction || values + knownLabels > newLabels
      : !hasNames && knownLabels >= Math.max(2, width / 2);
  if (!looksLikeData) return data;
  const above = rows[data - 1];
  return above?.filled > 1 && above.cells.length === width && profile.isForeign(above.cells) ? data - 1 : -1;
}

export function isFull({ filled }: Row, profile: Profile): boolean {
  return filled > profile.filled / 2 && filled >= Math.min(2, profile.filled);
}

function isComment({ cells }: Row): boolean {
  return /^(# |##|\/\/ )/.test(cells[0]);
}

function isApart(upper: Row, lower: Row): boolean {
  return lower.line > upper.line + 1 || isComment(upper) || upper.cells[0].endsWith(":");
}

function isHeading(row: Row, profile: Profile, width: number, isNumbered: boolean): boolean {
  const isIndexed = row.cells.length === 2 && !row.cells[0];
  if (row.filled < Math.min(2, width) && !isIndexed) return false;
  if (row.filled < profile.filled / 2 && row.cells.length < width) return false;
  const { values, misfits, knownLabels, newLabels } = profile.weigh(row.cells);
  if (profile.isAllNew(row.cells)) return true;
  if (knownLabels > 0) return misfits + newLabels > values + knownLabels && misfits > 0;
  return isNumbered || (misfits > 0 && (misfits + newLabels >= values / 2 || !/\d/.test(row.cells[0])));
}

const numbersIn = (cells: string[]) => cells.filter((cell) => /^\d+(\.\d+)?$/.test(cell)).map(Number);
const isYear = (number: number) => Number.isInteger(number) && number >= 1900 && number <= 2100;

/** Years or wavelengths may look just like the values below them, but then the other cells are names and not labels. */
function namesSeries({ cells }: Row, profile: Profile): boolean {
  const { misfits, knownLabels, newLabels } = profile.weigh(cells);
  const numbers = numbersIn(cells);
  const steps = numbers.slice(1).map((number, place) => number - numbers[place]);
  const isMonotonic =
    steps.length > 0 && (steps.every((step) => step > 0) || steps.every((step) => step < 0));
  const isEven = steps.length > 1 && steps.every((step) => Math.abs(step - steps[0]) < 1e-6);
  const words = cells.filter((cell) => /^\D+$/.test(cell)).length;
  const hasNames = misfits + newLabels > 0 && knownLabels === 0 && words + numbers.length >= cells.length - 1;
  return hasNames && isMonotonic && (numbers.every(isYear) || isEven || steps.length >= 7);
}

/** Columns named 0, 1, 2, or by year, or by the steps of some scale. */
function isNumbering(cells: string[]): boolean {
  const numbers = numbersIn(cells);
  const step = numbers[1] - numbers[0];
  const isEven = numbers.every((number, index) => Math.abs(number - numbers[0] - index * step) < 1e-6);
  if (numbers.length < 2 || new Set(numbers).size < numbers.length) return false;
  if (numbers.every(isYear)) return true;
  return isEven && (numbers.length >= 6 || (step === 1 && numbers[0] <= 1 && cells.length >= 3));
}

/** The row that names the most columns, and names them apart, is the header. */
function merit(row: Row, width: number, data: Row | undefined): number {
  if (isUnits(row) || isComment(row)) return row.filled / 4;
  // A title with commas in it splits into cells too, but seldom the right number and usually at a space.
  const isSentence = row.isSpaced && data?.isSpaced === false;
  const names = Math.min(row.filled, 2 * width - row.filled) - Number(isSentence);
  return names + new Set(row.cells).size / (row.cells.length + 1);
}

export function isUnits({ cells, filled }: Row): boolean {
  return cells.filter((cell) => UNIT.test(cell)).length > filled / 2;
}

export function isSubheading(row: Row, header: Row, profile: Profile): boolean {
  if (row.cells.join() === header.cells.join()) return true;
  const { values, misfits, knownLabels, newLabels } = profile.weigh(row.cells);
  if (values === 0 && namesOptions(row, header, profile)) return true;
  if (values + knownLabels > 0 || isComment(row)) return false;
  // A survey's questions, under their short names.
  if (misfits === 0)
    return profile.isAllNew(row.cells) && row.cells.join().length > 2 * header.cells.join().length;
  return misfits > 1 || isUnits(row) || (newLabels > 0 && !/\d/.test(row.cells.join()));
}

/** A survey tool names each option under its question, and calls the answer to any other "Response" or the like. */
function namesOptions({ cells }: Row, header: Row, profile: Profile): boolean {
  const { misfits, newLabels } = profile.weigh(cells);
  const unnamed = [...header.cells.keys()].filter((column) => column > 0 && !header.cells[column]);
  const fillsBlanks = unnamed.length > 0 && unnamed.every((column) => cells[column] && cells[column - 1]);
  const filled = cells.filter(Boolean);
  const repeatsItself = new Set(filled).size < filled.length && misfits + newLabels === filled.length;
  return !cells[0] && (fillsBlanks || repeatsItself);
}

/** Names for groups of columns, as merged cells leave them. */
export function isGroupRow(row: Row, header: Row): boolean {
  if (isApart(row, header) || (row.isSpaced && !header.isSpaced) || row.cells.length !== header.cells.length)
    return false;
  const isPair = row.cells[0] !== "" && row.cells[1] !== "" && row.filled === 2;
  const isRepeated = new Set(header.cells).size < header.cells.length;
  return isRepeated ? row.filled > 1 || !row.cells[0] : row.filled > 1 && !isPair;
}
