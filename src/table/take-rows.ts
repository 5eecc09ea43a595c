import { gather } from "./dataset.ts";
import type { Column, LabelColumn, Table } from "./table.ts";

/** A table of just these rows, in this order and perhaps repeated, as if a file had held no others. */
export function takeRows(table: Table, rows: Int32Array): Table {
  if (rows.length === table.rows && rows.every((row, at) => row === at)) return table;
  const taken = (column: Column): Column => {
    const codedRows = column.codedRows && new Map(codesAt(column.codedRows, rows));
    const cells = "values" in column ? { values: gather(column.values, rows) } : labelsAt(column, rows);
    return { ...column, ...cells, codedRows, isUndefined: undefined };
  };
  return { ...table, rows: rows.length, columns: table.columns.map(taken), former: undefined };
}

function* codesAt(codedRows: Map<number, number>, rows: Int32Array): Generator<[number, number]> {
  for (const [at, row] of rows.entries()) if (codedRows.has(row)) yield [at, codedRows.get(row) as number];
}

/** Labels that no row has any more go, except from an order, where a later file's row must still find its place. */
function labelsAt({ levels, codes: all, ordered }: LabelColumn, rows: Int32Array) {
  const codes = new Int32Array(rows.length);
  const isPresent = new Uint8Array(levels.length);
  for (let at = 0; at < rows.length; at++) {
    codes[at] = all[rows[at]];
    if (codes[at] >= 0) isPresent[codes[at]] = 1;
  }
  if (ordered || !isPresent.includes(0)) return { levels, codes };
  let count = 0;
  const renumbered = Int32Array.from(isPresent, (present) => (present ? count++ : -1));
  for (let at = 0; at < codes.length; at++) if (codes[at] >= 0) codes[at] = renumbered[codes[at]];
  return { levels: levels.filter((_, code) => isPresent[code]), codes };
}
