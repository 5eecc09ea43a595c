import { sum } from "d3-array";
import type { Steps } from "../../../core/pacer.ts";
import { checkBytes, checkCells, checkColumns } from "../../limits.ts";
import type { Sheet, SheetColumn } from "./sheet.ts";
import type { Speller } from "./spelling.ts";

export interface Csv {
  /** In UTF-8. */
  blob: Blob;
  /** For each of the sheet's rows, its line here: its own number, until a cell has had a line end in it. */
  lines: Int32Array;
}

const CHUNK_LENGTH = 2 ** 16;

export function* asCsv(sheet: Sheet, spellerFor: (column: SheetColumn) => Speller): Steps<Csv> {
  checkSize(sheet);
  const { columns } = sheet;
  const spellers = columns.map(spellerFor);
  const lines = new Int32Array(sheet.lines.length);
  const chunks: Blob[] = [];
  const cells = new Array<string>(columns.length);
  let text = "";
  let [written, lineEndsInCells] = [1, 0];
  for (let row = 0; row < lines.length; row++) {
    lines[row] = sheet.lines[row] + lineEndsInCells;
    for (let place = 0; place < columns.length; place++) {
      const number = columns[place]?.numbers[row];
      const cell = number === undefined ? (columns[place]?.texts[row] ?? "") : spellers[place](number, row);
      const isPlain = number === undefined ? !/[",\r\n]/.test(cell) : !cell.includes(",");
      cells[place] = isPlain ? cell : `"${cell.replaceAll('"', '""')}"`;
      if (!isPlain) lineEndsInCells += cell.match(/\r\n?|\n/g)?.length ?? 0;
    }
    // A row of only commas would be a row of missing values.
    if (!cells.some(Boolean)) continue;
    text += "\n".repeat(sheet.lines[row] - written) + cells.join();
    written = sheet.lines[row];
    if (text.length < CHUNK_LENGTH) continue;
    chunks.push(new Blob([text]));
    text = "";
    yield;
  }
  return { blob: new Blob([...chunks, text, "\n"]), lines };
}

function checkSize({ lines, columns }: Sheet): void {
  checkColumns(columns.length);
  checkCells(lines.length - 1, columns.length);
  // Cells share their texts, so a small file can hold any amount.
  checkBytes(sum(columns.flat(), ({ texts }) => texts.reduce((total, { length }) => total + length, 0)));
}
