import { InputError } from "../../../core/input-error.ts";
import { matchName } from "../../find-column.ts";
import { quoted, quotedList } from "../../wording.ts";
import { type ByteSource, bytesOf, openSource } from "../bytes/source.ts";
import { type Contents, idleWarnings, type ReadRequest } from "../contents.ts";
import { readDelimited } from "../delimited.ts";
import type { ReadOverrides } from "../options.ts";
import { asCsv } from "./as-text.ts";
import { openWorkbook, type Sheet } from "./sheets.ts";

/** A cover sheet often has a few lines of two cells each, such as "Author" and a name. */
const MOST_CELLS_OF_COVER = 30;

/** One sheet goes through the same logic as CSV text, for its titles, header, totals and types. */
export async function readWorkbook(source: ByteSource, request: ReadRequest): Promise<Contents> {
  const { overrides, expected, pacer } = request;
  const { csv, sheet, sheets } = await sheetAsCsv(source, overrides, expected);
  const asText = { ...overrides, encoding: "utf-8", delimiter: ",", quote: '"', sheet: undefined };
  const contents = await readDelimited(await openSource(csv, pacer), { ...request, overrides: asText });
  const others = sheets.filter((name) => name !== sheet);
  const isGuess = overrides.sheet === undefined && others.length > 0;
  return {
    ...contents,
    about: { ...contents.about, format: "xlsx", sheet, sheets },
    warnings: [
      ...(isGuess
        ? [`Read the sheet ${quoted(sheet)}. Set the sheet to read ${quotedList(others)} instead.`]
        : []),
      ...idleWarnings(overrides, ["encoding", "delimiter", "quote"], "a workbook"),
      ...contents.warnings,
    ],
  };
}

/** `sheets` names those that are not empty. */
export async function sheetAsCsv(
  source: ByteSource,
  { sheet: wanted, decimal }: ReadOverrides,
  expected: string[] = [],
): Promise<{ csv: Blob; sheet: string; sheets: string[] }> {
  const all = await openWorkbook(await bytesOf(source));
  const filled = all.filter(({ rows }) => rows.length > 0);
  if (filled.length === 0) throw new InputError("Every sheet of the workbook is empty.");
  const sheets = filled.map(({ name }) => name);
  const name = wanted === undefined ? undefined : matchName(sheets, wanted);
  if (wanted !== undefined && name === undefined) {
    throw new InputError(
      `There is no sheet named ${quoted(wanted)} with cells in it. The workbook has ${quotedList(sheets, 12)}.`,
    );
  }
  const chosen = filled.find((sheet) => sheet.name === name) ?? firstTable(filled, expected);
  return { csv: asCsv(chosen.rows, decimal), sheet: chosen.name, sheets };
}

/** The first that holds a table, and where a tree is to be applied, the first that has the most of its columns. */
function firstTable(sheets: Sheet[], expected: string[]): Sheet {
  const merits = sheets.map(({ rows }) => {
    const top = rows.slice(0, 100).map((cells) => cells.filter((cell) => cell !== null));
    const cells = top.filter(({ length }) => length > 1).flat().length;
    const texts = new Set(top.flat());
    return (
      3 * expected.filter((name) => texts.has(name)).length +
      Number(cells > 0) +
      Number(cells > MOST_CELLS_OF_COVER)
    );
  });
  return sheets[merits.indexOf(Math.max(...merits))];
}
