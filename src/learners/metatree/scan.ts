import type { AxisCut, NodeAxis } from "./axis.ts";
import { kernels } from "./kernels/compiled.ts";
import type { NodeClasses } from "./node-classes.ts";

/** The cuts of one axis, each with its one-step Gini gain per row and missing values on the better side. */
export interface Scan {
  axis: NodeAxis;
  positions: Int32Array;
  missingLeft: Uint8Array;
  gains: Float64Array;
  /** The index of the greatest gain. */
  best: number;
}

/** Finds only the cuts that leave `minLeaf` rows on each side. */
export function scanAxis(axis: NodeAxis, { labels, totals, weights }: NodeClasses, minLeaf: number): Scan {
  const lists = kernels.bestCuts(axis.rows, axis.keys, axis.known, labels, totals, weights, minLeaf);
  const count = lists.length / 3;
  const gains = lists.subarray(2 * count);
  return {
    axis,
    positions: new Int32Array(lists.subarray(0, count)),
    missingLeft: new Uint8Array(lists.subarray(count, 2 * count)),
    gains,
    best: indexOfGreatest(gains),
  };
}

export function cutOf(scan: Scan, index: number): AxisCut {
  return { position: scan.positions[index], missingLeft: scan.missingLeft[index] === 1 };
}

export function indexOfGreatest(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The index of the cut that gets most weight right, with missing values where the best Gini cut has them. */
export function mostAccurateCut(scan: Scan, { labels, totals, weights }: NodeClasses): number {
  const { axis, positions, gains } = scan;
  const { missingLeft } = cutOf(scan, scan.best);
  return indexOfGreatest(
    kernels.rowsRight(axis.rows, axis.known, labels, totals, weights, positions, gains, missingLeft),
  );
}

/** The indices of up to `count` cuts, spread evenly by rows and by distinct values alike. */
export function spreadCuts({ axis, positions }: Scan, count: number): number[] {
  return Array.from(kernels.spreadCuts(positions, axis.known, count));
}
