import { gather } from "../../table/dataset.ts";
import type { FeatureLookup } from "../../tree/route.ts";
import { midpoint } from "../../tree/threshold.ts";
import { kernels } from "./kernels/compiled.ts";
import { BINS, OFF_AXIS } from "./kernels/rows.ts";
import { type AxisScan, keyAt, keysOf, spreadCuts } from "./scan.ts";

/** Rows, real or synthetic, in coarse bins of a node's columns. */
export interface Placed {
  rows: number;
  /** Row by row, `column * BINS + bin`: the row's slot in a histogram of all columns. */
  slots: Uint8Array;
  /** For each column, where each row stands on its axis. */
  places: Int32Array[];
}

/** Places the rows that `lookup` gives: all of them, or those listed. */
export function placeRows(scans: AxisScan[], lookup: FeatureLookup, listed?: Int32Array): Placed {
  const places = scans.map((scan) => {
    const { values } = lookup(scan.feature.schema.name);
    return placeOnAxis(scan, listed ? gather(values, listed) : values);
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

/** Where other rows of the same column would stand. A row is left of a cut if its place is below the position. */
function placeOnAxis(scan: AxisScan, values: Float64Array): Int32Array {
  const { positions, known, levels } = scan;
  const thresholds = new Float64Array(positions.length).fill(Infinity);
  for (let cut = 0; positions[cut] < known; cut++)
    thresholds[cut] = midpoint(keyAt(scan, positions[cut] - 1), keyAt(scan, positions[cut]));
  return kernels.placesAlong(thresholds, positions, keysOf(values, levels));
}

function slotsAlong(scan: AxisScan, column: number): Uint8Array {
  const { known, positions } = scan;
  const edges = [...spreadCuts(scan, BINS - 3), scan.best].sort((a, b) => a - b);
  let slot = column * BINS + scan.missingLeft[scan.best];
  const slots = new Uint8Array(known);
  let start = 0;
  for (const end of [...edges.map((index) => positions[index]), known]) {
    if (end > start) slots.fill(slot++, start, end);
    start = end;
  }
  return slots;
}
