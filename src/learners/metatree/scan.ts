import type { AxisCut, NodeAxis } from "./axis.ts";
import { kernels } from "./kernels/compiled.ts";
import type { Outcomes } from "./outcomes.ts";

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
export function scanAxis(
  axis: NodeAxis,
  { labels, amounts, weights, sums }: Outcomes,
  minLeaf: number,
): Scan {
  const lists = kernels.bestCuts(axis.rows, axis.keys, axis.known, labels, amounts, weights, sums, minLeaf);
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

/** The indices of up to `count` cuts, spread evenly by rows and by distinct values alike. */
export function spreadCuts({ axis, positions }: Scan, count: number): number[] {
  return Array.from(kernels.spreadCuts(positions, axis.known, count));
}
