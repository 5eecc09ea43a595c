import { greatest, groups, mean } from "d3-array";
import { isNumber } from "../../values/number.ts";
import type { ReadOverrides } from "../options.ts";
import { type Dialect, escapeForPattern, unwrapLines } from "./dialect.ts";
import { Tokeniser } from "./tokeniser.ts";

/** How readily each is believed. Those below `COMMON` also turn up inside cells, and must fit nearly every row. */
const DELIMITERS = new Map([
  ["\t", 1],
  [";", 0.98],
  [",", 0.96],
  ["|", 0.94],
  ["\x1f", 1],
  ["\x01", 1],
  ["，", 0.6],
  ["^", 0.6],
  ["~", 0.6],
  [":", 0.5],
  [" ", 0.5],
]);
const COMMON = 0.9;
const SAMPLE = { lines: 300, cells: 3000 };

/** Excel's hint, on a line of its own. */
export const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\r?$/im;

export function detectDialect(head: string, overrides: ReadOverrides): Dialect {
  const outer = bestDialect(head, overrides);
  if (outer.width !== 1 || !/^"[^\n]*[,;\t|][^\n]*"\r?\n"/.test(head)) return outer;
  const inner = bestDialect(unwrapLines(head), overrides);
  return inner.width === 1 ? outer : { ...inner, wrapped: true };
}

/** Tries each delimiter, and keeps the one that gives the most even rows and the cleanest cells. */
function bestDialect(head: string, overrides: ReadOverrides): Dialect {
  const lines = head.split("\n", 50 * SAMPLE.lines).filter((line) => line.trim());
  const sample = `${lines.slice(0, SAMPLE.lines).join("\n")}\n`;
  const given = overrides.delimiter ?? SEPARATOR_LINE.exec(lines[0] ?? "")?.[1];
  if (given) return tryDelimiter(sample, given, overrides.quote).dialect;

  const undivided: Dialect = { ...tryDelimiter(sample, ",", overrides.quote).dialect, width: 1 };
  let best = { dialect: undivided, score: 0 };
  for (const [delimiter, belief] of DELIMITERS) {
    if (belief <= best.score || !sample.includes(delimiter)) continue;
    const { dialect, rows } = tryDelimiter(sample, delimiter, overrides.quote);
    const score = belief * fitness(rows, dialect, belief >= COMMON);
    if (score > best.score) best = { dialect, score };
  }
  // One column of numbers with decimal commas is not two columns under a title.
  const isOneColumn =
    lines.length > 1 && !/[,;\t|]/.test(lines[0]) && lines.slice(1, SAMPLE.lines).every(isCommaNumber);
  return isOneColumn && sample.includes(",")
    ? { delimiter: ";", quote: best.dialect.quote, width: 1 }
    : best.dialect;
}

function isCommaNumber(line: string): boolean {
  return /^-?\d+(,\d+)?\s*$/.test(line);
}

function tryDelimiter(sample: string, delimiter: string, quote = detectQuote(sample, delimiter)) {
  const read = (backslash: boolean) => {
    const tokeniser = new Tokeniser({ delimiter, quote, backslash });
    const rows = tokeniser.push(sample, true).cells.filter((row) => !/^# /.test(row[0]));
    return { rows, backslash, strays: tokeniser.strayQuotes.count };
  };
  const plain = read(false);
  const escaped = sample.includes(`\\${quote}`) ? read(true) : plain;
  const { rows, backslash } = escaped.strays < plain.strays ? escaped : plain;
  return { dialect: { delimiter, quote, backslash, width: usualWidth(rows) }, rows };
}

/** An apostrophe is the quote only if it wraps more cells than `"` does, and seldom just starts one. */
function detectQuote(sample: string, delimiter: string): string {
  const d = escapeForPattern(delimiter);
  const matches = (pattern: string) => sample.match(new RegExp(`(?<=^|${d}) ?${pattern}`, "gm"))?.length ?? 0;
  const wrapped = (q: string) => matches(`${q}(?:[^${q}]|${q}${q}){0,999}${q} ?(?=${d}|\\r?$)`);
  if (!sample.includes("'")) return '"';
  const apostrophes = wrapped("'");
  return apostrophes > wrapped('"') && apostrophes >= 0.6 * matches("'") ? "'" : '"';
}

/** The width that holds the most cells, among rows that the delimiter divides. */
function usualWidth(rows: string[][]): number {
  const widths = groups(rows, (row) => row.length).filter(([width]) => width > 1);
  return greatest(widths, ([width, same]) => same.length * Math.log(1 + width))?.[0] ?? 1;
}

/** From 0 to 1. */
function fitness(rows: string[][], { width = 1, quote }: Dialect, isCommon: boolean): number {
  if (width < 2) return 0;
  const even = rows.filter((row) => row.length === width);
  const divided = rows.filter((row) => row.length > 1).length;
  const belowTitles = rows.length - rows.findIndex((row) => row.length > 1);
  if (isCommon) {
    if (divided < Math.min(2, rows.length) && rows[0].length === 1) return 0;
    if (divided < belowTitles / 3) return 0;
  } else if (even.length < Math.max(2, 0.9 * rows.length) || rows[0].length < Math.max(2, width - 1))
    return 0;

  const dirts = even
    .slice(0, Math.ceil(SAMPLE.cells / width))
    .map((row) => row.slice(0, SAMPLE.cells).map((cell) => dirtiness(cell.trim(), quote)));
  // A row's worst cell counts on its own, or cutting a list into many clean pieces would hide it.
  const dirt = ((mean(dirts.flat()) ?? 0) + (mean(dirts, (row) => Math.max(...row)) ?? 0)) / 2;
  const evenness = (even.length + 0.3 * (divided - even.length)) / rows.length;
  // Many columns rarely line up by chance, while a comma in every row is easily had.
  return evenness * (1 - 0.8 * dirt) * (1 - 0.1 / width);
}

/** How strongly a cell suggests that it was cut in the wrong places. */
function dirtiness(cell: string, quote: string): number {
  if (cell.includes("\t") || cell.startsWith(quote) !== cell.endsWith(quote)) return 1;
  if (/;\S/.test(cell)) return 0.8;
  if (/,\S/.test(cell)) return isNumber(cell) ? 0 : 0.7;
  if (/\|\S/.test(cell)) return 0.6;
  return /[,;|]/.test(cell) ? 0.3 : 0;
}
