import { InputError } from "../../../core/input-error.ts";
import { countOf, LineTally, quoted } from "../../wording.ts";
import type { Dialect } from "./dialect.ts";
import { SEPARATOR_LINE } from "./find-dialect.ts";
import { guessHeader, isFull, isGroupRow, isSubheading, isUnits, type Row } from "./headings.ts";
import { mergeNames } from "./names.ts";
import { isDecoration } from "./non-data-rows.ts";
import { filledCells, Profile, trimCells } from "./profile.ts";
import { unshifted } from "./shifted.ts";
import type { Records } from "./tokeniser.ts";

export interface Header {
  /** Counting from 1. 0 where the file has none. */
  line: number;
  /** One for each column, as written: some may be empty or repeated. */
  names: string[];
  /** The same as other programs see them, with any spaces around them and any comment's mark. */
  untrimmed: string[];
  /** Rows of names and units, which a file made of several pages or exports repeats. */
  rows: string[][];
  /** The data starts on this line. */
  dataLine: number;
  profile: Profile;
  warnings: string[];
}

const SAMPLE_ROWS = 300;

/** Finds the row of names among the titles, comments and units at the top of a file, unless its line is `given`. */
export function findHeader(head: Records, dialect: Dialect, expected: string[], given?: number): Header {
  const rows = contentRows(head, dialect, given);
  if (rows.length === 0) throw new InputError("The file is empty. Choose a CSV file with a table in it.");
  const { width = 1 } = dialect;
  const sample = rows.filter(({ line }) => line > (given ?? 0)).map(({ cells }) => cells);
  const profile = new Profile(sample, width);
  const at = given === undefined ? guessHeader(rows, profile, width, expected) : rowOnLine(rows, given);

  const warnings: string[] = [];
  const header = rows[at] as Row | undefined;
  let first = at + 1;
  let top = at;
  let names = header?.cells ?? [];
  if (header) {
    while (first + 1 < rows.length && first <= at + 3 && isSubheading(rows[first], header, profile)) first++;
    const [above, below] = [rows[at - 1], first > at + 1 ? rows[at + 1] : undefined];
    if (below && !isUnits(below) && names.some((name, index) => !name && below.cells[index])) {
      // A name over a single column says more than what stands under it.
      const isAlone = (index: number): boolean =>
        Boolean(header.cells[index]) && header.cells[index + 1] !== "";
      names = mergeNames(
        names,
        below.cells.map((cell, index) => (isAlone(index) ? "" : cell)),
      );
    } else if (given === undefined && above && isGroupRow(above, header)) {
      names = mergeNames(above.cells, names);
      top--;
    }
    if (given === undefined && rows.length > first && !profile.singlesOut(header.cells)) {
      warnings.push(
        `Line ${header.line} was taken for the header, though nothing sets it apart. Set the header line to 0 if it is data.`,
      );
    }
    if (first - top > 1) {
      const span = `Lines ${rows[top].line} to ${rows[first - 1].line}`;
      warnings.push(`${span} were read as a header of several rows (group names or units), not as data.`);
    }
  } else if (given === undefined) {
    first = top = Math.max(
      0,
      rows.findIndex((row) => isFull(row, profile) || !profile.isForeign(row.cells)),
    );
    warnings.push(
      `Line ${rows[first].line} looks like data, so the file was read without a header and its columns are numbered. Set the header line if it has one.`,
    );
  }
  if (top > 0) {
    const titles = new LineTally();
    for (const { line } of rows.slice(0, top)) titles.add(line);
    warnings.unshift(
      `Skipped ${countOf(top, "title row")} above the table (${titles}): ${quoted(rows[0].cells.join(" ").trim())}.`,
    );
  }
  const body = rows.slice(first).map(({ cells }) => cells);
  const unshiftedProfile = profileAmongShifted(body, names.length, dialect);
  const fitted = fitToBody(names, body, unshiftedProfile ? names.length : width, warnings);
  const cells = header ? head.cells[head.lines.indexOf(header.line)] : [];
  return {
    line: header?.line ?? 0,
    names: fitted,
    untrimmed: fitted.map((name, place) =>
      cells[place]?.trim().replace(/^#+ /, "") === name ? cells[place].replace(/\r$/, "") : name,
    ),
    rows: header ? rows.slice(top, first).map(({ cells }) => cells) : [],
    dataLine: header ? rows[first - 1].line + 1 : rows[first].line,
    profile: unshiftedProfile ?? profile,
    warnings,
  };
}

/** Where unquoted delimiters have shifted some rows, only those that are as wide as the header show what a row is like. */
function profileAmongShifted(
  body: string[][],
  width: number,
  { delimiter, width: usual }: Dialect,
): Profile | undefined {
  const [even, long] = [body.filter((row) => row.length === width), body.filter((row) => row.length > width)];
  if (even.length < 2 || long.length === 0) return undefined;
  const profile = new Profile(even, width);
  const shifted = long.filter((row) => unshifted(row, width, delimiter, profile)).length;
  // If long rows are the usual ones, the header may be short of a name instead.
  return shifted > (usual === width ? 0 : long.length / 2) ? profile : undefined;
}

function contentRows({ cells, lines }: Records, { delimiter }: Dialect, headerLine = 0): Row[] {
  const rows: Row[] = [];
  let pastHeader = 0;
  for (let index = 0; index < cells.length && pastHeader < SAMPLE_ROWS; index++) {
    const trimmed = trimCells(cells[index]);
    const filled = filledCells(trimmed);
    if (filled === 0 || isDecoration(trimmed)) continue;
    if (rows.length === 0 && SEPARATOR_LINE.test(cells[index].join(delimiter))) continue;
    const isSpaced = cells[index].slice(1).some((cell) => /^ \S/.test(cell));
    rows.push({ cells: trimmed, line: lines[index], filled, isSpaced });
    if (lines[index] > headerLine && !trimmed[0].startsWith("# ")) pastHeader++;
  }
  return rows;
}

function rowOnLine(rows: Row[], line: number): number {
  const index = rows.findIndex((row) => row.line === line);
  if (index >= 0 || line === 0) return index;
  throw new InputError(`Line ${line} holds no column names. Choose another header line, or 0 for none.`);
}

/** Gives a name, perhaps an empty one, to every cell of a usual row. */
function fitToBody(written: string[], body: string[][], width: number, warnings: string[]): string[] {
  // NumPy and many instruments write the header as a comment. Among spaces or tabs, its mark is a cell too many.
  const isMarkAlone =
    /^(#+|%|\/\/)$/.test(written[0] ?? "") && written.length === width + 1 && written[width] !== "";
  const names = isMarkAlone ? written.slice(1) : written;
  const plain = names.map((name, index) => (index === 0 ? name.replace(/^#+ (?!of )(?=\S)/, "") : name));
  const usual = body.filter((row) => row.length === width);
  if (names.length >= width || (names.length > 0 && usual.length <= body.length / 2)) return plain;
  const hasRowNames =
    names.length > 0 &&
    names.length === width - 1 &&
    usual.some((row) => row[width - 1]) &&
    new Set(usual.map((row) => row[0])).size === usual.length;
  if (hasRowNames) {
    warnings.push(
      "The header is one name short, so the first column was taken for row names, as R writes them.",
    );
    return ["", ...plain];
  }
  if (names.length > 0 && usual.some((row) => filledCells(row.slice(names.length)) > 0)) {
    warnings.push(
      `The header has ${countOf(names.length, "name")} but the rows have ${width} cells. Check that the names line up.`,
    );
  }
  return Array.from({ length: width }, (_, index) => plain[index] ?? "");
}
