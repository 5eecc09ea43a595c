import { joined } from "../../core/joined.ts";
import { OFF_AXIS } from "./kernels/axis.ts";
import { BINS } from "./kernels/bins.ts";
import { kernels } from "./kernels/compiled.ts";
import { type Scan, spreadCuts } from "./scan.ts";

/** Coarse copies of a node's columns. */
export interface Binned {
  rows: number;
  columns: number;
  /** Row by row, `column * BINS + bin`: the row's slot in a histogram of all columns. */
  slots: Uint8Array;
}

/** Bins the node's own rows. */
export function binRows(scans: Scan[], rows: number): Binned {
  const columns = scans.length;
  const byColumn = scans.map((scan, column) => kernels.slotsByRow(scan.axis.rows, slotsAlong(scan, column)));
  return { rows, columns, slots: kernels.interleave(joined(Uint8Array, byColumn), columns) };
}

/** Puts other rows in the node's bins, given their places on each axis. */
export function binPlaces(scans: Scan[], places: Int32Array[]): Binned {
  const rows = places[0].length;
  const columns = scans.length;
  const slots = new Uint8Array(rows * columns);
  for (const [column, scan] of scans.entries()) {
    const slotAt = slotsAlong(scan, column);
    for (let row = 0; row < rows; row++) {
      const place = places[column][row];
      slots[row * columns + column] = place === OFF_AXIS ? missingSlot(scan, column) : slotAt[place];
    }
  }
  return { rows, columns, slots };
}

/** Missing values are binned at the end of the column where its best cut has them. */
function missingSlot(scan: Scan, column: number): number {
  return column * BINS + (scan.missingLeft[scan.best] ? 0 : BINS - 1);
}

function slotsAlong(scan: Scan, column: number): Uint8Array {
  const { axis, positions } = scan;
  const edges = [...spreadCuts(scan, BINS - 3), scan.best].sort((a, b) => a - b);
  let slot = column * BINS + scan.missingLeft[scan.best];
  const slots = new Uint8Array(axis.rows.length);
  let start = 0;
  for (const end of [...edges.map((index) => positions[index]), axis.known]) {
    if (end > start) slots.fill(slot++, start, end);
    start = end;
  }
  return slots.fill(missingSlot(scan, column), start);
}
