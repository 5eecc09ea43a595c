import { unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { InputError, messageOf } from "../../../core/input-error.ts";
import { checkBytes, checkCells, checkColumns } from "../../limits.ts";
import { refusalOf } from "../bytes/other-formats.ts";

export type Cell = string | number | boolean | Date | null;

export interface Sheet {
  name: string;
  rows: Cell[][];
}

/** Pictures, charts and pivot tables' copies of the data are never unpacked. */
const NEEDED = /^xl\/([^/]+\.xml|worksheets\/[^/]+\.xml|_rels\/.*)$/;
/** A cell that is not empty, with its column and row. */
const FILLED_CELL = /<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!\/)>/g;

/** Every sheet's values, with each formula as it was last saved. */
export async function openWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    // The library would unpack without a limit, and in workers that a page's policy may forbid.
    const sheets = await readXlsxFile(zipSync(unpack(bytes), { level: 0 }), { trim: false });
    // A chart on a sheet of its own has no data.
    return sheets.map(({ sheet, data = [] }) => ({ name: sheet, rows: data as Cell[][] }));
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(
      `The workbook or zip archive is damaged or cut short (${messageOf(cause)}). Download it again, or open it and save a copy.`,
      { cause },
    );
  }
}

function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  const sizes = new Map<string, number>();
  unzipSync(bytes, { filter: ({ name, originalSize }) => sizes.set(name, originalSize) && false });
  if (sizes.has("xl/workbook.bin"))
    throw new InputError("This is a binary Excel workbook (.xlsb). Open it and save it as .xlsx.");
  if (!sizes.has("xl/workbook.xml")) throw refusalOf("zip");
  // No part is inflated past the size that it declares.
  checkBytes([...sizes].reduce((total, [name, size]) => total + (NEEDED.test(name) ? size : 0), 0));
  const parts = unzipSync(bytes, { filter: ({ name }) => NEEDED.test(name) });
  for (const [name, xml] of Object.entries(parts)) if (name.startsWith("xl/worksheets/")) checkExtent(xml);
  return parts;
}

/** The library fills in the whole rectangle, however few of its cells have a value. */
function checkExtent(xml: Uint8Array): void {
  let [rows, columns] = [0, 0];
  for (const [, letters, row] of new TextDecoder().decode(xml).matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => 26 * column + letter.charCodeAt(0) - 64, 0),
    );
  }
  checkColumns(columns);
  checkCells(rows - 1, columns);
}
