// Here a cell holds the rows, their weight, and their mass in each class.
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./bins.ts";
import { Sweep, Tallier } from "./tally.ts";

export const WEIGHT = 1;
export const MASSES = 2;
/** How many figures a child gets: the fields of a `NextStep`, in their order. */
export const STEP_FIGURES = 5;

/** Terms this far below the greatest, in log units, cannot move a sum enough to pay for their `exp`. */
const NEGLIGIBLE = 9;

/** For each of an axis's cuts, the figures of the left child and then of the right one. */
export function outlooks(
  slots: Uint8Array,
  cells: Float64Array,
  width: int,
  whole: Float64Array,
  places: Int32Array,
  positions: Int32Array,
  missingLeft: Uint8Array,
  minLeaf: float,
  logFactorial: Float64Array,
): Float64Array {
  const figures = new Float64Array(2 * STEP_FIGURES * positions.length);
  const rater = new Rater(width, minLeaf, logFactorial);
  const sweep = new Sweep(new Tallier(slots, cells, width), whole, places, positions, missingLeft);
  while (sweep.next()) {
    rater.rate(sweep.left, figures, 2 * sweep.cut * STEP_FIGURES);
    rater.rate(sweep.right, figures, (2 * sweep.cut + 1) * STEP_FIGURES);
  }
  return figures;
}

/** The figures of a node that stays a leaf. */
export function asLeaf(cell: Float64Array, logFactorial: Float64Array): Float64Array {
  const figures = new Float64Array(STEP_FIGURES);
  new Rater(cell.length, 1, logFactorial).rate(cell, figures, 0);
  return figures;
}

/** The logs of 0! to `limit`!. */
export function logFactorials(limit: int): Float64Array {
  const logs = new Float64Array(limit + 1);
  for (let n = 2; n <= limit; n++) logs[n] = logs[n - 1] + Math.log(n);
  return logs;
}

/** Says what one more split could do for a child. */
class Rater {
  private readonly minLeaf: float;
  private readonly logFactorial: Float64Array;
  private readonly below: Float64Array;
  private readonly cutLikelihood: Float64Array = new Float64Array(BINS);
  private readonly cutExpected: Float64Array = new Float64Array(BINS);

  /** `logFactorial` must pass the node's weight plus the number of classes. If empty, the posterior is left out. */
  constructor(width: int, minLeaf: float, logFactorial: Float64Array) {
    this.minLeaf = minLeaf;
    this.logFactorial = logFactorial;
    this.below = new Float64Array(width);
  }

  rate(tally: Float64Array, figures: Float64Array, at: int): void {
    const logFactorial = this.logFactorial;
    const isBayesian = logFactorial.length > 0;
    const below = this.below;
    const cutLikelihood = this.cutLikelihood;
    const cutExpected = this.cutExpected;
    const width = below.length;
    const classCount = width - MASSES;
    const columns = toInt(tally.length / (BINS * width));
    const rows = tally[0];
    const weight = tally[WEIGHT];
    if (rows === 0) return;
    let squares: float = 0;
    let most: float = 0;
    for (let k = MASSES; k < width; k++) {
      squares += tally[k] * tally[k];
      most = Math.max(most, tally[k]);
    }

    let purity = squares / weight;
    let bestSlot = -1;
    let correct = most;
    // The posterior's sums are kept relative to exp(peak), the greatest likelihood so far.
    let peak: float = isBayesian ? this.likelihoodOf(tally, below.fill(0), 1, -1) : 0;
    let mass: float = 1;
    let expected = expectedCorrect(weight, most, classCount);
    let choices = 1;
    const isPure = classCount > 1 && most >= weight;
    for (let column = 0; column < columns && !isPure; column++) {
      below.fill(0);
      let cuts = 0;
      let columnPeak = peak;
      for (let slot = column * BINS; slot < (column + 1) * BINS; slot++) {
        const cell = (slot + 1) * width;
        if (tally[cell] === 0) continue;
        const rowsBelow = below[0] + tally[cell];
        const weightBelow = below[WEIGHT] + tally[cell + WEIGHT];
        below[0] = rowsBelow;
        below[WEIGHT] = weightBelow;
        let squaresBelow: float = 0;
        let squaresAbove: float = 0;
        let mostBelow: float = 0;
        let mostAbove: float = 0;
        for (let k = MASSES; k < width; k++) {
          const low = below[k] + tally[cell + k];
          const high = tally[k] - low;
          below[k] = low;
          squaresBelow += low * low;
          squaresAbove += high * high;
          mostBelow = Math.max(mostBelow, low);
          mostAbove = Math.max(mostAbove, high);
        }
        if (rows - rowsBelow < this.minLeaf) break;
        if (rowsBelow < this.minLeaf) continue;

        const weightAbove = weight - weightBelow;
        const cutPurity = squaresBelow / weightBelow + squaresAbove / weightAbove;
        if (cutPurity > purity) {
          purity = cutPurity;
          bestSlot = slot;
        }
        correct = Math.max(correct, mostBelow + mostAbove);
        if (!isBayesian) continue;
        cutLikelihood[cuts] = this.likelihoodOf(tally, below, 0, 1) + this.likelihoodOf(tally, below, 1, -1);
        cutExpected[cuts] =
          expectedCorrect(weightBelow, mostBelow, classCount) +
          expectedCorrect(weightAbove, mostAbove, classCount);
        columnPeak = Math.max(columnPeak, cutLikelihood[cuts++]);
      }
      if (cuts === 0) continue;

      const rescale = Math.exp(peak - columnPeak);
      mass *= rescale;
      expected *= rescale;
      peak = columnPeak;
      choices++;
      for (let cut = 0; cut < cuts; cut++) {
        if (cutLikelihood[cut] < peak - NEGLIGIBLE) continue;
        const share = Math.exp(cutLikelihood[cut] - peak) / cuts;
        mass += share;
        expected += share * cutExpected[cut];
      }
    }
    figures[at] = purity;
    figures[at + 1] = bestSlot;
    figures[at + 2] = correct;
    figures[at + 3] = peak + Math.log(mass / choices);
    figures[at + 4] = isBayesian ? expected / mass : 0;
  }

  /** The log Dirichlet-multinomial likelihood of the labels in `a` times one cell plus `b` times another. */
  private likelihoodOf(first: Float64Array, second: Float64Array, a: float, b: float): float {
    const table = this.logFactorial;
    const freedom = second.length - MASSES - 1;
    let sum = table[freedom] - logFactorialOf(a * first[WEIGHT] + b * second[WEIGHT] + freedom, table);
    for (let k = MASSES; k < second.length; k++) sum += logFactorialOf(a * first[k] + b * second[k], table);
    return sum;
  }
}

/** By Laplace's rule of succession. */
function expectedCorrect(weight: float, most: float, classCount: int): float {
  return (weight * (most + 1)) / (weight + classCount);
}

/** Weighted counts are not whole, so this reads between the table's entries. */
function logFactorialOf(count: float, table: Float64Array): float {
  const whole = toInt(count);
  return table[whole] + (count - whole) * (table[whole + 1] - table[whole]);
}
