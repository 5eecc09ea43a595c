import { type float, type int, toFloat, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./bins.ts";

/** How many figures `rate` writes: the fields of a `NextStep`, in their order. */
export const STEP_FIGURES = 5;

/** Terms this far below the greatest, in log units, cannot move a sum enough to pay for their `exp`. */
const NEGLIGIBLE = 9;

/** The logs of 0! to `limit`!. */
export function logFactorials(limit: int): Float64Array {
  const logs = new Float64Array(limit + 1);
  for (let n = 2; n <= limit; n++) logs[n] = logs[n - 1] + Math.log(n);
  return logs;
}

/** Says what one more split could do for a child. */
export class NextStepRater {
  private readonly logFactorial: Float64Array;
  private readonly below: Int32Array;
  private readonly cutLikelihood: Float64Array = new Float64Array(BINS);
  private readonly cutExpected: Float64Array = new Float64Array(BINS);

  /** `logFactorial` must reach the number of rows plus the number of classes. */
  constructor(logFactorial: Float64Array, classCount: int) {
    this.logFactorial = logFactorial;
    this.below = new Int32Array(classCount);
  }

  /** Rates a child from its class counts and its `[slot][class]` histogram, into `figures` from `at`. */
  rate(counts: Int32Array, histogram: Int32Array, figures: Float64Array, at: int): void {
    const logFactorial = this.logFactorial;
    const below = this.below;
    const cutLikelihood = this.cutLikelihood;
    const cutExpected = this.cutExpected;
    const classCount = counts.length;
    const columns = toInt(histogram.length / (BINS * classCount));
    const logPrior = logFactorial[classCount - 1];
    let rows = 0;
    let squares: float = 0;
    let most = 0;
    let asLeaf = logPrior;
    for (let label = 0; label < classCount; label++) {
      rows += counts[label];
      squares += toFloat(counts[label]) * counts[label];
      most = Math.max(most, counts[label]);
      asLeaf += logFactorial[counts[label]];
    }
    asLeaf -= logFactorial[rows + classCount - 1];

    let purity = squares / rows;
    let bestSlot = -1;
    let correct = most;
    // The posterior's sums are kept relative to exp(peak), the greatest likelihood so far.
    let peak = asLeaf;
    let mass: float = 1;
    let expected = expectedRight(rows, most, classCount);
    let choices = 1;
    for (let column = 0; column < columns && most < rows; column++) {
      below.fill(0);
      let cuts = 0;
      let rowsBelow = 0;
      let columnPeak = peak;
      for (let slot = column * BINS; slot < (column + 1) * BINS; slot++) {
        const rowsBefore = rowsBelow;
        let squaresBelow: float = 0;
        let squaresAbove: float = 0;
        let mostBelow = 0;
        let mostAbove = 0;
        let likelihood = 2 * logPrior;
        for (let label = 0; label < classCount; label++) {
          const added = histogram[slot * classCount + label];
          const low = below[label] + added;
          const high = counts[label] - low;
          below[label] = low;
          rowsBelow += added;
          squaresBelow += toFloat(low) * low;
          squaresAbove += toFloat(high) * high;
          mostBelow = Math.max(mostBelow, low);
          mostAbove = Math.max(mostAbove, high);
          likelihood += logFactorial[low] + logFactorial[high];
        }
        if (rowsBelow === rows) break;
        if (rowsBelow === rowsBefore) continue;

        const rowsAbove = rows - rowsBelow;
        const cutPurity = squaresBelow / rowsBelow + squaresAbove / rowsAbove;
        if (cutPurity > purity) {
          purity = cutPurity;
          bestSlot = slot;
        }
        correct = Math.max(correct, mostBelow + mostAbove);
        likelihood -= logFactorial[rowsBelow + classCount - 1] + logFactorial[rowsAbove + classCount - 1];
        columnPeak = Math.max(columnPeak, likelihood);
        cutLikelihood[cuts] = likelihood;
        cutExpected[cuts] =
          expectedRight(rowsBelow, mostBelow, classCount) + expectedRight(rowsAbove, mostAbove, classCount);
        cuts++;
      }
      if (cuts === 0) continue;

      const rescale = Math.exp(peak - columnPeak);
      mass *= rescale;
      expected *= rescale;
      peak = columnPeak;
      choices++;
      for (let cut = 0; cut < cuts; cut++) {
        if (cutLikelihood[cut] < peak - NEGLIGIBLE) continue;
        const weight = Math.exp(cutLikelihood[cut] - peak) / cuts;
        mass += weight;
        expected += weight * cutExpected[cut];
      }
    }
    figures[at] = purity;
    figures[at + 1] = bestSlot;
    figures[at + 2] = correct;
    figures[at + 3] = peak + Math.log(mass / choices);
    figures[at + 4] = expected / mass;
  }
}

/** How many of a leaf's rows would be right if drawn afresh, by Laplace's rule of succession. */
function expectedRight(rows: int, most: int, classCount: int): float {
  return (toFloat(rows) * (most + 1)) / (rows + classCount);
}
