import { type int, toInt } from "../../../core/wasm/numbers.ts";

/** Bins to a column, one of them for missing values. The steps after the first cut only between bins. */
export const BINS = 24;

/** Puts slots that follow the order of `rows` back in the order of the table. */
export function slotsByRow(rows: Int32Array, slots: Uint8Array): Uint8Array {
  const byRow = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) byRow[rows[i]] = slots[i];
  return byRow;
}

/** Turns `[column][row]` into `[row][column]`. */
export function interleave(byColumn: Uint8Array, columns: int): Uint8Array {
  const byRow = new Uint8Array(byColumn.length);
  const rows = toInt(byColumn.length / Math.max(columns, 1));
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) byRow[cell++] = byColumn[column * rows + row];
  }
  return byRow;
}
