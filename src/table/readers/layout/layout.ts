import type { Pacer } from "../../../core/pacer.ts";
import { checkCells, checkColumns, LIMITS } from "../../limits.ts";
import { quoted } from "../../wording.ts";
import { encodingOf } from "../bytes/encoding.ts";
import { refuseTextFormats } from "../bytes/other-formats.ts";
import type { ByteSource } from "../bytes/source.ts";
import { readHead, textChunks } from "../bytes/text.ts";
import type { ReadRequest } from "../contents.ts";
import { FOOT_ROWS } from "./body.ts";
import type { Dialect } from "./dialect.ts";
import { detectDialect } from "./find-dialect.ts";
import { findHeader, type Header } from "./header.ts";
import { Tokeniser } from "./tokeniser.ts";

/** All that must be known before the rows can be read. */
export interface FileLayout {
  source: ByteSource;
  encoding: string;
  dialect: Dialect;
  header: Header;
  warnings: string[];
}

export async function findLayout(source: ByteSource, request: ReadRequest): Promise<FileLayout> {
  const { overrides, expected } = request;
  const { name: encoding, guessed } = await encodingOf(source, overrides.encoding);
  const head = await readHead(source, encoding, overrides.headerLine);
  refuseTextFormats(head);

  const dialect = detectDialect(head, overrides);
  checkColumns((dialect.width ?? 1) - 1);
  const records = new Tokeniser(dialect).push(head, true);
  const header = findHeader(records, dialect, expected, overrides.headerLine);
  // A delimiter at the end of each line makes an empty column, which does not count.
  checkColumns(header.names.length - Number(header.line > 0 && header.names.at(-1) === ""));

  const warnings = [...header.warnings];
  const zeros = source.start.reduce((count, byte) => count + Number(byte === 0), 0);
  if (!overrides.encoding && !encoding.startsWith("utf-16") && zeros > source.start.length / 4) {
    warnings.unshift(
      "The file is full of zero bytes, as UTF-16 without a byte-order mark is. If any text looks wrong, set the encoding to utf-16le or utf-16be.",
    );
  } else if (guessed) {
    warnings.unshift(
      `The file is not UTF-8, and was read as ${encoding}. If ${quoted(await firstWordBeyondAscii(source, encoding))} looks wrong, set the encoding.`,
    );
  }
  const layout = { source, encoding, dialect, header, warnings };
  await checkSize(layout, request.pacer);
  return layout;
}

async function firstWordBeyondAscii(source: ByteSource, encoding: string): Promise<string> {
  for await (const { text } of textChunks(source, encoding)) {
    const at = text.search(/[^\0-~]/);
    if (at >= 0) return /[^\s,;|"]*[^\0-~][^\s,;|"]{0,20}/.exec(text.slice(Math.max(0, at - 20)))?.[0] ?? "";
  }
  return "";
}

/** Refuses a file with too many cells before any memory is spent on them. */
async function checkSize({ source, encoding, dialect, header }: FileLayout, pacer: Pacer): Promise<void> {
  const width = header.names.length;
  if (source.mostLines * width <= LIMITS.cells) return;
  // Blank lines and line ends inside quotes are not rows, so only a closer count can tell.
  const [quote, delimiter, lineFeed] = [dialect.quote, dialect.delimiter, "\n"].map((mark) =>
    mark.charCodeAt(0),
  );
  let rows = -header.dataLine - FOOT_ROWS;
  let isQuoted = false;
  let isFilled = false;
  for await (const { text } of textChunks(source, encoding)) {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === quote) isQuoted = !isQuoted;
      else if (code > 0x20 && code !== delimiter) isFilled = true;
      else if (code === lineFeed && isFilled && !isQuoted) {
        rows++;
        isFilled = false;
      }
    }
    checkCells(rows, width);
    if (pacer.due) await pacer.pause();
  }
}
