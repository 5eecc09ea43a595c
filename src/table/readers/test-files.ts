// Workbooks and Parquet files for the tests, made in memory.
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";

/** A formula with its saved value, or a number in one of `FORMATS`. */
export type TestCell =
  string | number | boolean | null | { value: number; formula?: string; format?: keyof typeof FORMATS };

/** Excel's built-in formats, by their place among the styles. */
const FORMATS = { date: 1, time: 2, instant: 3 };
const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cellXml(cell: TestCell, address: string): string {
  if (cell === null) return "";
  if (typeof cell === "string") {
    return `<c r="${address}" t="inlineStr"><is><t>${cell.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</t></is></c>`;
  }
  if (typeof cell === "boolean") return `<c r="${address}" t="b"><v>${Number(cell)}</v></c>`;
  const { value, formula, format } = typeof cell === "number" ? { value: cell } : cell;
  return `<c r="${address}" s="${format ? FORMATS[format] : 0}">${formula ? `<f>${formula}</f>` : ""}<v>${value}</v></c>`;
}

const lettersOf = (column: number): string =>
  column < 0 ? "" : lettersOf(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));

/** A sheet is its rows, or the XML inside its `sheetData`. */
export function workbookOf(
  sheets: Record<string, TestCell[][] | string>,
  more: Record<string, Uint8Array> = {},
): Uint8Array {
  const each = (xml: (name: string, id: number) => string): string =>
    Object.keys(sheets)
      .map((name, place) => xml(name, place + 1))
      .join("");
  const rowXml = (cells: TestCell[], row: number): string =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, lettersOf(column) + (row + 1))).join("")}</row>`;
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${RELATION}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${RELATION}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}${more["xl/sharedStrings.xml"] ? `<Relationship Id="t" Type="${RELATION}/sharedStrings" Target="sharedStrings.xml"/>` : ""}<Relationship Id="s" Type="${RELATION}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs>${[0, 14, 21, 22].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, place) => [
        `xl/worksheets/sheet${place + 1}.xml`,
        `<worksheet><sheetData>${typeof rows === "string" ? rows : rows.map(rowXml).join("")}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(
    { ...Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), ...more },
    { level: 1 },
  );
}

export function parquetOf(
  columnData: Parameters<typeof parquetWriteBuffer>[0]["columnData"],
  rowGroupSize = 1000,
): Uint8Array {
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize }));
}
