import { type Feature, gather } from "../../table/dataset.ts";
import { placeOnAxis } from "./axis.ts";
import { BINS, OFF_AXIS } from "./kernels/rows.ts";
import { type AxisScan, spreadCuts } from "./scan.ts";

/** Rows, real or synthetic, in coarse bins of a node's columns. */
export interface Placed {
  rows: number;
  /** Row by row, `column * BINS + bin`: the row's slot in a histogram of all columns. */
  slots: Uint8Array;
  /** For each column, where each row stands on its axis. */
  places: Int32Array[];
}

export type Lookup = (column: string) => Feature;

/** Places the rows that `lookup` gives: all of them, or those listed. */
export function placeRows(scans: AxisScan[], lookup: Lookup, listed?: Int32Array): Placed {
  const places = scans.map(({ axis, positions }) => {
    const { values } = lookup(axis.feature.schema.name);
    return placeOnAxis(axis, positions, listed ? gather(values, listed) : values);
  });
  const rows = places[0]?.length ?? 0;
  const columns = scans.length;
  const slots = new Uint8Array(rows * columns);
  for (const [column, scan] of scans.entries()) {
    const slotAt = slotsAlong(scan, column);
    // Missing values are binned at the end of the column where its best cut has them.
    const missing = column * BINS + (scan.missingLeft[scan.best] ? 0 : BINS - 1);
    for (let row = 0; row < rows; row++) {
      const place = places[column][row];
      slots[row * columns + column] = place === OFF_AXIS ? missing : slotAt[place];
    }
  }
  return { rows, slots, places };
}

function slotsAlong(scan: AxisScan, column: number): Uint8Array {
  const { axis, positions } = scan;
  const edges = [...spreadCuts(scan, BINS - 3), scan.best].sort((a, b) => a - b);
  let slot = column * BINS + scan.missingLeft[scan.best];
  const slots = new Uint8Array(axis.known);
  let start = 0;
  for (const end of [...edges.map((index) => positions[index]), axis.known]) {
    if (end > start) slots.fill(slot++, start, end);
    start = end;
  }
  return slots;
}
