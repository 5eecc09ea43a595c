import { midpoint } from "../../tree/threshold.ts";
import { kernels } from "./kernels/compiled.ts";
import { BINS } from "./kernels/rows.ts";
import type { Outcomes } from "./outcomes.ts";
import { type AxisScan, indexOfGreatest, keyAt, spreadCuts } from "./scan.ts";

/** Room for the purest cut, the far end of its band, the most accurate cut, and "is there a value?". */
const SPECIAL_CUTS = 4;

/** A column in bins. Its candidate cuts are the edges between them. */
export interface Axis extends AxisScan {
  /** Which of the scan's cuts lies above each bin but the last. */
  edges: number[];
  /** Missing values are binned at the end of the column where its purest cut has them. */
  missingBin: number;
}

export function axisOf(scan: AxisScan, outcomes: Outcomes): Axis {
  const { positions, known, missingLeft, best } = scan;
  const edges = positions.length < BINS ? Array.from(positions.keys()) : someCuts(scan, outcomes);
  if (missingLeft[best] && positions.at(-1) === known) edges.unshift(...edges.splice(-1));
  return { ...scan, edges, missingBin: missingLeft[best] ? 0 : edges.length };
}

function someCuts(scan: AxisScan, { labels, amounts, sums, costs }: Outcomes): number[] {
  const { rows, known, positions, missingLeft, gains, best } = scan;
  const cuts = new Set(spreadCuts(scan, BINS - 1 - SPECIAL_CUTS)).add(best).add(farEndOfBand(scan));
  if (costs.length > 1) {
    const isLeft = missingLeft[best] === 1;
    cuts.add(
      indexOfGreatest(
        kernels.correctAlong(rows, known, labels, amounts, sums, costs, positions, isLeft, gains),
      ),
    );
  }
  if (positions.at(-1) === known) cuts.add(positions.length - 1);
  return [...cuts].sort((a, b) => a - b);
}

/** Where a narrow band of rows stands out, the purest cut is at one end. Inside it the gain dips, to peak again at the other. */
function farEndOfBand({ gains, best }: AxisScan): number {
  const dip = gains[best] / 10;
  for (let low = best, high = best; low >= 0 || high < gains.length; low--, high++) {
    if (gains[low] < dip) return indexOfGreatest(gains.subarray(0, low + 1));
    if (gains[high] < dip) return high + indexOfGreatest(gains.subarray(high));
  }
  return best;
}

/** The greatest key that a cut sends left. */
export function thresholdAt(scan: AxisScan, index: number): number {
  const position = scan.positions[index];
  return position === scan.known ? Infinity : midpoint(keyAt(scan, position - 1), keyAt(scan, position));
}

/** The `[row][column]` slots of any rows, from their `[column][row]` keys. */
export function slotsOf(axes: Axis[], keys: Float64Array): Uint16Array {
  const thresholds = new Float64Array(axes.length * BINS).fill(Infinity);
  for (const [column, axis] of axes.entries()) {
    const own = axis.edges.map((index) => thresholdAt(axis, index));
    // The first bin may be for missing values alone.
    if (own[0] === Infinity && axis.missingBin === 0) own[0] = -Infinity;
    thresholds.set(own, column * BINS);
  }
  return kernels.slotsOf(
    keys,
    thresholds,
    Int32Array.from(axes, ({ missingBin }) => missingBin),
  );
}
