import Papa from "papaparse";
import { checkRowLength, LIMITS } from "../../limits.ts";
import { LineTally } from "../../wording.ts";
import { countLineEnds } from "../bytes/text.ts";
import { collapseSpaces, type Dialect, escapeForPattern, mendQuotes, unwrapLines } from "./dialect.ts";

/** Rows of untrimmed cells, and the line, counting from 1, on which each starts. */
export interface Records {
  cells: string[][];
  lines: number[];
}

/** A quote that stays open for longer than this is a stray. */
const LONGEST_QUOTED = LIMITS.rowLength / 4;

/** Feeds papaparse one chunk of text after another, holding back the row that a chunk cuts through. */
export class Tokeniser {
  readonly strayQuotes = new LineTally();
  /** The line on which the next row starts. */
  line = 1;
  readonly #dialect: Dialect;
  readonly #parser: Papa.Parser;
  /** Quoting that papaparse takes for plain text without complaint. */
  readonly #unusualQuote: RegExp;
  #held = "";
  #retryLength = 0;

  constructor(dialect: Dialect) {
    const { delimiter, quote, backslash } = dialect;
    const [d, q] = [delimiter, quote].map(escapeForPattern);
    this.#dialect = dialect;
    this.#parser = new Papa.Parser({ delimiter, quoteChar: quote, newline: "\n" });
    this.#unusualQuote = new RegExp(` ${q}(?<=(?:^|\\n|${d}) +${q})${backslash ? "|\\\\" : ""}`);
  }

  push(chunk: string, final: boolean): Records {
    let text = this.#held + chunk;
    if (final && text && !text.endsWith("\n")) text += "\n";
    if (!final && text.length < this.#retryLength) {
      this.#held = text;
      return { cells: [], lines: [] };
    }
    const cut = text.lastIndexOf("\n") + 1;
    const { cells, parsed, rest } = this.#parse(text.slice(0, cut), final || text.length > LONGEST_QUOTED);
    this.#held = rest + text.slice(cut);
    // Waiting for a long row to double keeps the work linear.
    this.#retryLength = 2 * this.#held.length;

    const isMultiline = spansLines(parsed, cells, this.#dialect);
    const lines = cells.map((row) => {
      const line = this.line++;
      if (isMultiline) for (const cell of row) this.line += countLineEnds(cell);
      return line;
    });
    checkRowLength(this.#held.length, this.line);
    return { cells, lines };
  }

  #parse(lines: string, final: boolean): Parsed {
    const dialect = this.#dialect;
    const bare = dialect.wrapped ? unwrapLines(lines) : lines;
    const text = dialect.delimiter === " " ? collapseSpaces(bare) : bare;
    const first = this.#tokenise(text);
    if (!text.includes(dialect.quote)) return first;
    const isSound = first.isValid && !(final && first.rest) && !this.#unusualQuote.test(text);
    if (isSound && !spansLines(first.parsed, first.cells, dialect)) return first;

    const mended = mendQuotes(text, dialect, final);
    const second = mended.text === text ? first : this.#tokenise(mended.text);
    // Mending keeps the line ends, so they show where the unfinished row starts in the text as it came.
    let end = 0;
    for (let ends = countLineEnds(second.parsed); ends > 0; ends--) end = text.indexOf("\n", end) + 1;
    let line = this.line;
    let counted = 0;
    for (const stray of mended.strays.filter((at) => at < end)) {
      line += countLineEnds(text.slice(counted, stray));
      counted = stray;
      this.strayQuotes.add(line);
    }
    return { ...second, rest: text.slice(end) };
  }

  #tokenise(text: string): Parsed {
    const { data, errors, meta }: Papa.ParseResult<string[]> = this.#parser.parse(text, 0, true);
    const [parsed, rest] = [text.slice(0, meta.cursor), text.slice(meta.cursor)];
    return { cells: data, parsed, rest, isValid: errors.length === 0 };
  }
}

interface Parsed {
  cells: string[][];
  /** The text that became `cells`, and the unfinished row after it. */
  parsed: string;
  rest: string;
  isValid: boolean;
}

function spansLines(text: string, cells: string[][], { quote }: Dialect): boolean {
  return text.includes(quote) && countLineEnds(text) > cells.length;
}
