import type { Split } from "../../tree/tree.ts";
import { categorySplit, missingSplit, thresholdSplit } from "../core/splitters/splits.ts";
import { keyAt, type NodeAxis } from "./axis.ts";
import { kernels } from "./kernels/compiled.ts";
import { type Outcomes, scanWeightsOf } from "./outcomes.ts";

/** The cuts of one axis, each with its one-step Gini gain per row and missing values on the better side. */
export interface AxisScan {
  axis: NodeAxis;
  /** How many of the axis's rows go left. At `known`, the cut asks only "is there a value?". */
  positions: Int32Array;
  missingLeft: Uint8Array;
  gains: Float64Array;
  /** The index of the greatest gain. */
  best: number;
}

/** Finds only the cuts that leave `minLeaf` rows on each side. */
export function scanAxis(axis: NodeAxis, outcomes: Outcomes, minLeaf: number): AxisScan {
  const { labels, amounts, sums } = outcomes;
  const weights = scanWeightsOf(outcomes);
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

export function rowsLeftOf({ axis, positions, missingLeft }: AxisScan, index: number): number {
  return positions[index] + missingLeft[index] * (axis.rows.length - axis.known);
}

/** The split that one of a scan's cuts makes. */
export function splitAt(scan: AxisScan, index: number): Split {
  const { feature, rows, known, levels } = scan.axis;
  const position = scan.positions[index];
  if (position === known) return missingSplit(feature);

  const larger = 2 * rowsLeftOf(scan, index) > rows.length ? 0 : 1;
  const missing = known < rows.length ? 1 - scan.missingLeft[index] : larger;
  const [below, above] = [keyAt(scan.axis, position - 1), keyAt(scan.axis, position)];
  if (!levels) return thresholdSplit(feature, below, above, missing);
  return categorySplit(feature, [levels.slice(0, above), levels.slice(above)], missing, larger);
}

export function indexOfGreatest(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The indices of up to `count` cuts, spread evenly by rows and by distinct values alike. */
export function spreadCuts({ axis, positions }: AxisScan, count: number): number[] {
  return Array.from(kernels.spreadCuts(positions, axis.known, count));
}
