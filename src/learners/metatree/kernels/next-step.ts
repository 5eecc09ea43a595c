import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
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
  private readonly weights: Float64Array;
  /** Whether every row weighs 1, so that the log factorials can be read as they are, which is faster. */
  private readonly isPlain: boolean;
  private readonly minLeaf: int;
  private readonly below: Int32Array;
  private readonly cutLikelihood: Float64Array = new Float64Array(BINS);
  private readonly cutExpected: Float64Array = new Float64Array(BINS);

  /** `logFactorial` must reach the node's weight plus the number of classes. */
  constructor(logFactorial: Float64Array, weights: Float64Array, minLeaf: int) {
    this.logFactorial = logFactorial;
    this.weights = weights;
    let isPlain = true;
    for (let label = 0; label < weights.length; label++) isPlain = isPlain && weights[label] === 1;
    this.isPlain = isPlain;
    this.minLeaf = minLeaf;
    this.below = new Int32Array(weights.length);
  }

  /** Rates a child from its class counts and its `[slot][class]` histogram, into `figures` from `at`. */
  rate(counts: Int32Array, histogram: Int32Array, figures: Float64Array, at: int): void {
    const logFactorial = this.logFactorial;
    const weights = this.weights;
    const isPlain = this.isPlain;
    const minLeaf = this.minLeaf;
    const below = this.below;
    const cutLikelihood = this.cutLikelihood;
    const cutExpected = this.cutExpected;
    const classCount = counts.length;
    const columns = toInt(histogram.length / (BINS * classCount));
    const logPrior = logFactorial[classCount - 1];
    let rows = 0;
    let weight: float = 0;
    let squares: float = 0;
    let most: float = 0;
    let asLeaf = logPrior;
    for (let label = 0; label < classCount; label++) {
      const total = weights[label] * counts[label];
      rows += counts[label];
      weight += total;
      squares += total * total;
      most = Math.max(most, total);
      asLeaf += logFactorialOf(total, logFactorial);
    }
    asLeaf -= logFactorialOf(weight + classCount - 1, logFactorial);

    let purity = squares / weight;
    let bestSlot = -1;
    let correct = most;
    // The posterior's sums are kept relative to exp(peak), the greatest likelihood so far.
    let peak = asLeaf;
    let mass: float = 1;
    // By Laplace's rule of succession. It is written out again for each cut, where a call would be slow.
    let expected = (weight * (most + 1)) / (weight + classCount);
    let choices = 1;
    for (let column = 0; column < columns && most < weight; column++) {
      below.fill(0);
      let cuts = 0;
      let rowsBelow = 0;
      let columnPeak = peak;
      for (let slot = column * BINS; slot < (column + 1) * BINS; slot++) {
        const rowsBefore = rowsBelow;
        for (let label = 0; label < classCount; label++) {
          const added = histogram[slot * classCount + label];
          below[label] += added;
          rowsBelow += added;
        }
        if (rows - rowsBelow < minLeaf) break;
        if (rowsBelow === rowsBefore || rowsBelow < minLeaf) continue;

        let weightBelow: float = 0;
        let squaresBelow: float = 0;
        let squaresAbove: float = 0;
        let mostBelow: float = 0;
        let mostAbove: float = 0;
        let likelihood = 2 * logPrior;
        for (let label = 0; label < classCount; label++) {
          const countBelow = below[label];
          const countAbove = counts[label] - countBelow;
          const low = weights[label] * countBelow;
          const high = weights[label] * countAbove;
          weightBelow += low;
          squaresBelow += low * low;
          squaresAbove += high * high;
          mostBelow = Math.max(mostBelow, low);
          mostAbove = Math.max(mostAbove, high);
          likelihood += isPlain
            ? logFactorial[countBelow] + logFactorial[countAbove]
            : logFactorialOf(low, logFactorial) + logFactorialOf(high, logFactorial);
        }

        const weightAbove = weight - weightBelow;
        const cutPurity = squaresBelow / weightBelow + squaresAbove / weightAbove;
        if (cutPurity > purity) {
          purity = cutPurity;
          bestSlot = slot;
        }
        correct = Math.max(correct, mostBelow + mostAbove);
        likelihood -= isPlain
          ? logFactorial[rowsBelow + classCount - 1] + logFactorial[rows - rowsBelow + classCount - 1]
          : logFactorialOf(weightBelow + classCount - 1, logFactorial) +
            logFactorialOf(weightAbove + classCount - 1, logFactorial);
        columnPeak = Math.max(columnPeak, likelihood);
        cutLikelihood[cuts] = likelihood;
        cutExpected[cuts] =
          (weightBelow * (mostBelow + 1)) / (weightBelow + classCount) +
          (weightAbove * (mostAbove + 1)) / (weightAbove + classCount);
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

/** Weighted counts are not whole, so this reads between the table's entries. */
function logFactorialOf(count: float, table: Float64Array): float {
  const whole = toInt(count);
  return table[whole] + (count - whole) * (table[whole + 1] - table[whole]);
}
