// How a file delimits and quotes its cells, and the rewriting of each dialect as RFC 4180.

export interface Dialect {
  delimiter: string;
  quote: string;
  /** A quote inside a quoted cell may be written `\"`. */
  backslash?: boolean;
  /** Each whole line is in quotes, as when a spreadsheet saves a file that it had opened as one column. */
  wrapped?: boolean;
  /** Cells in a usual row. */
  width?: number;
}

export function escapeForPattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/**
 * Rewrites whole lines so that their quoting follows RFC 4180, and leaves alone what already does.
 * A tokeniser that meets a stray quote swallows the rows after it; here the damage stays in one cell.
 * Unless the text is `final`, a quote that is still open at its end ends the result, for more text to close.
 * `strays` are the places, in the text as it came, where a quote opened a cell and did not properly close it.
 */
export function mendQuotes(
  text: string,
  dialect: Dialect,
  final: boolean,
): { text: string; strays: number[] } {
  const { quote } = dialect;
  const [d, q] = [dialect.delimiter, quote].map(escapeForPattern);
  const padding = `(?:(?!${d})[^\\S\\n]){0,200}`;
  const opening = new RegExp(`(?<=^|\\n|${d})${padding}${q}`, "g");
  const ending = new RegExp(`${padding}(?=${d}|\\n)`, "y");
  // "He said "hello" twice": it ends on the same line, before any other cell opens.
  const unescaped = new RegExp(`((?:(?!${d}${padding}${q}).){0,9999}?)${q}${padding}(?=${d}|\\n)`, "y");
  const bare = new RegExp(`(.*?)(?=${d}|\\r?\\n)`, "ys");
  const escaped = new RegExp(`\\\\(\\\\|${q})`, "g");
  const matchAt = (pattern: RegExp, at: number) => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };

  const strays: number[] = [];
  let mended = "";
  let copied = 0;
  for (let open = matchAt(opening, 0); open; open = matchAt(opening, copied)) {
    const start = opening.lastIndex;
    const close = closingQuote(text, start, dialect);
    if (close < 0 && !final) return { text: mended + text.slice(copied, open.index) + quote, strays };
    let content: string;
    let end: number;
    if (close >= 0 && matchAt(ending, close + 1) && !swallowsRows(text, start, close, dialect)) {
      content = text.slice(start, close);
      if (dialect.backslash)
        content = content.replace(escaped, (_, mark) => (mark === quote ? quote + quote : mark));
      end = ending.lastIndex;
    } else {
      strays.push(start);
      const wrapped = matchAt(unescaped, start);
      const isWrapped = wrapped?.[1].includes(quote) && wrapped[1].split(quote).length % 2 === 1;
      const [whole, cell] = (isWrapped ? wrapped : matchAt(bare, start)) ?? ["", ""];
      // "Big" Jim keeps both quotes, while a lone one is a slip.
      content = (!isWrapped && cell.includes(quote) ? quote + cell : cell).replaceAll(quote, quote + quote);
      end = start + whole.length;
    }
    mended += text.slice(copied, open.index) + quote + content + quote;
    copied = end;
  }
  return { text: mended + text.slice(copied), strays };
}

/** Takes the quotes off lines that are each one quoted cell. */
export function unwrapLines(text: string): string {
  return text.replace(/^"(.*)"$/gm, (_, line: string) => line.replaceAll('""', '"'));
}

/** In a file of aligned columns, a run of spaces is one delimiter. */
export function collapseSpaces(text: string): string {
  return text.replace(/("[^"\n]*")| +/g, (_, quoted) => quoted ?? " ").replace(/^ | (?=\r?\n)/gm, "");
}

function closingQuote(text: string, start: number, { quote, backslash }: Dialect): number {
  for (let at = text.indexOf(quote, start); at >= 0; at = text.indexOf(quote, at + 1)) {
    let slashes = 0;
    while (backslash && text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 1) continue;
    if (text[at + 1] !== quote) return at;
    at++;
  }
  return -1;
}

/** Two unrelated quotes can look like one long cell. It gives itself away by being made of complete rows. */
function swallowsRows(text: string, start: number, close: number, { delimiter, width }: Dialect): boolean {
  if (!width || width < 2 || !text.slice(start, close).includes("\n")) return false;
  const lines = text.slice(text.lastIndexOf("\n", start - 1) + 1, text.indexOf("\n", close)).split("\n");
  return lines.length >= (width > 2 ? 3 : 5) && lines.every((line) => line.split(delimiter).length === width);
}
