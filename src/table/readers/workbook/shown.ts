import { InputError } from "../../../core/input-error.ts";
import type { Pacer } from "../../../core/pacer.ts";
import type { ByteSource } from "../bytes/source.ts";
import { ZipError } from "../bytes/zip.ts";
import type { ReadOverrides } from "../options.ts";
import { asCsv, type Csv } from "./as-csv.ts";
import { chooseSheet } from "./choose-sheet.ts";
import { unmerge } from "./merges.ts";
import { readSheet, type Sheet } from "./sheet.ts";
import { findSideNotes, firstCellOf, withoutColumns } from "./side-notes.ts";
import { spellerFor } from "./spelling.ts";
import { openWorkbook } from "./workbook.ts";
import { XmlError } from "./xml.ts";

/** One sheet's table as Excel shows it. */
export interface ShownSheet {
  name: string;
  /** The names of those that have cells. */
  sheets: string[];
  /** As the file has it, and then without its side notes and with its merged cells filled. */
  original: Sheet;
  sheet: Sheet;
  csv: Csv;
  /** The workbook's attribute, as written. */
  date1904?: string;
  warnings: string[];
}

export async function showSheet(
  source: ByteSource,
  overrides: ReadOverrides,
  expected: string[],
  pacer: Pacer,
): Promise<ShownSheet> {
  try {
    return await show(source, overrides, expected, pacer);
  } catch (cause) {
    if (!(cause instanceof ZipError || cause instanceof XmlError)) throw cause;
    throw new InputError(
      `The workbook or zip archive is damaged or cut short (${cause.message}). Download it again, or open it and save a copy.`,
      { cause },
    );
  }
}

async function show(
  source: ByteSource,
  { sheet: wanted, decimal, headerLine }: ReadOverrides,
  expected: string[],
  pacer: Pacer,
): Promise<ShownSheet> {
  const book = await openWorkbook(source, pacer);
  const { chosen, sheets } = await chooseSheet(book, wanted, expected, pacer);
  const original = await readSheet(book, chosen, pacer);
  const notes = findSideNotes(original, expected);
  const { sheet, headerLines } = unmerge(withoutColumns(original, notes), headerLine);

  const csv = await pacer.finish(asCsv(sheet, ({ formats }) => spellerFor(formats, sheet.epoch, decimal)));
  const warnings = [
    headerLines && `Lines ${headerLines.join(" to ")} were read as one header, since their cells are merged.`,
    notes.length > 0 &&
      `Left out the notes beside the table, such as cell ${firstCellOf(original, notes)}. To read them, name their column and move it next to the table.`,
  ].filter((warning) => typeof warning === "string");
  return { name: chosen.name, sheets, original, sheet, csv, date1904: book.date1904, warnings };
}
