import { InputError } from "../../../core/input-error.ts";
import { Pacer } from "../../../core/pacer.ts";
import { quoted, quotedList } from "../../wording.ts";
import { type ByteSource, openSource } from "../bytes/source.ts";
import type { Reading } from "../columns/reading.ts";
import { type Contents, idleWarnings, type ReadRequest } from "../contents.ts";
import { readDelimited } from "../delimited.ts";
import type { ReadOverrides } from "../options.ts";
import { clockOfFormats } from "./formats.ts";
import { formerColumns } from "./former.ts";
import type { Sheet } from "./sheet.ts";
import { type ShownSheet, showSheet } from "./shown.ts";

const UNSAVED = "formulas with no saved value";
const SAVE_AGAIN = "Open the workbook in Excel and save it.";

/** One sheet goes through the same logic as CSV text, for its titles, header, totals and types. */
export async function readWorkbook(source: ByteSource, request: ReadRequest): Promise<Contents> {
  const { overrides, expected, pacer } = request;
  const shown = await showSheet(source, overrides, expected, pacer);
  const { name, sheets, sheet } = shown;
  if (sheet.lines.length < 2 && sheet.columns.some(({ unsaved }) => unsaved > 0))
    throw new InputError(`The sheet ${quoted(name)} holds ${UNSAVED}. ${SAVE_AGAIN}`);

  const asText: ReadRequest = {
    ...request,
    overrides: { ...overrides, encoding: "utf-8", delimiter: ",", quote: '"', sheet: undefined },
    plan: (written) =>
      request
        .plan(written)
        .map((plan) => ({ ...plan, clock: clockOfFormats(sheet.columns[plan.place]?.formats) })),
    wantsLines: true,
  };
  const contents = await readDelimited(await sourceOf(shown, pacer), asText);
  for (const reading of contents.columns) noteUnsaved(reading, sheet);
  const former = await formerColumns(shown, contents, asText);

  const others = sheets.filter((other) => other !== name);
  const isGuess = overrides.sheet === undefined && others.length > 0;
  return {
    ...contents,
    about: { ...contents.about, format: "xlsx", sheet: name, sheets, ...(former.length > 0 && { former }) },
    warnings: [
      ...(isGuess
        ? [`Read the sheet ${quoted(name)}. Set the sheet to read ${quotedList(others)} instead.`]
        : []),
      ...idleWarnings(overrides, ["encoding", "delimiter", "quote"], "a workbook"),
      ...shown.warnings,
      ...contents.warnings,
    ],
  };
}

/** What there is to see of a workbook, even one that gives no table. */
export async function sheetAsCsv(
  source: ByteSource,
  overrides: ReadOverrides,
): Promise<{ csv: Blob; sheets: string[] }> {
  const { csv, sheets } = await showSheet(source, overrides, [], new Pacer());
  return { csv: csv.blob, sheets };
}

/** Memory is set aside for each line that may be a row. A blank one can be only in the narrowest of tables. */
async function sourceOf({ csv, sheet }: ShownSheet, pacer: Pacer): Promise<ByteSource> {
  const source = await openSource(csv.blob, pacer);
  return sheet.columns.length > 2 ? { ...source, mostLines: sheet.lines.length } : source;
}

function noteUnsaved({ plan, column, notes }: Reading, { columns }: Sheet): void {
  const unsaved = columns[plan.place]?.unsaved;
  if (!unsaved) return;
  const isEmpty = "codes" in column ? column.levels.length === 0 : column.values.every(Number.isNaN);
  if (isEmpty) column.whyEmpty = UNSAVED;
  notes.unshift(`${isEmpty ? "its" : "some"} cells are ${UNSAVED}, and were read as missing. ${SAVE_AGAIN}`);
}
