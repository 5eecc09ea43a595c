// A tally is a `[slot][class]` histogram of the teacher's probabilities, and the totals as a last slot.
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { OFF_AXIS } from "./axis.ts";
import { BINS } from "./bins.ts";

/** Sums of probabilities under this are rounding error, not rows. */
const EMPTY = 1e-6;

/** How many figures each cut gets: the fields of `TeacherGains`, in their order. */
export const GAINS_PER_CUT = 4;

/** The best that a tally's rows can do. */
class Fit {
  size: float = 0;
  purity: float = 0;
  correct: float = 0;
  private readonly below: Float64Array;

  constructor(classCount: int) {
    this.below = new Float64Array(classCount);
  }

  /** Measures the rows as one leaf, or split on any of the first `columns` columns. */
  measure(tally: Float64Array, columns: int): void {
    const below = this.below;
    const classCount = below.length;
    const totals = tally.length - classCount;
    let size: float = 0;
    let squares: float = 0;
    let correct: float = 0;
    for (let i = totals; i < tally.length; i++) {
      size += tally[i];
      squares += tally[i] * tally[i];
      correct = Math.max(correct, tally[i]);
    }
    let purity: float = size > EMPTY ? squares / size : 0;
    for (let column = 0; column < columns; column++) {
      below.fill(0);
      let sizeBelow: float = 0;
      for (let slot = column * BINS; slot < (column + 1) * BINS; slot++) {
        let squaresBelow: float = 0;
        let squaresAbove: float = 0;
        let mostBelow: float = 0;
        let mostAbove: float = 0;
        for (let k = 0; k < classCount; k++) {
          const added = tally[slot * classCount + k];
          const low = below[k] + added;
          const high = tally[totals + k] - low;
          below[k] = low;
          sizeBelow += added;
          squaresBelow += low * low;
          squaresAbove += high * high;
          mostBelow = Math.max(mostBelow, low);
          mostAbove = Math.max(mostAbove, high);
        }
        if (size - sizeBelow < EMPTY) break;
        if (sizeBelow < EMPTY) continue;
        purity = Math.max(purity, squaresBelow / sizeBelow + squaresAbove / (size - sizeBelow));
        correct = Math.max(correct, mostBelow + mostAbove);
      }
    }
    this.size = size;
    this.purity = purity;
    this.correct = correct;
  }
}

/** The tally of all the synthetic rows, whose probabilities are `[row][class]`. */
export function weighSlots(
  probabilities: Float64Array,
  classCount: int,
  slots: Uint8Array,
  columns: int,
): Float64Array {
  const whole = new Float64Array((columns * BINS + 1) * classCount);
  const rows = toInt(probabilities.length / classCount);
  for (let row = 0; row < rows; row++) addRow(whole, row, probabilities, classCount, slots, columns);
  return whole;
}

/** The gains of one axis's cuts, which must ascend, on synthetic rows that stand at `places` along it. */
export function teacherGains(
  probabilities: Float64Array,
  classCount: int,
  slots: Uint8Array,
  columns: int,
  whole: Float64Array,
  places: Int32Array,
  positions: Int32Array,
  missingLeft: Uint8Array,
): Float64Array {
  const figures = new Float64Array(GAINS_PER_CUT * positions.length);
  const left = new Float64Array(whole.length);
  const right = new Float64Array(whole.length);
  const unsplit = new Fit(classCount);
  const a = new Fit(classCount);
  const b = new Fit(classCount);
  unsplit.measure(whole, 0);
  const perRow = 1 / Math.max(unsplit.size, EMPTY);
  const next = new Int32Array(places.length);
  for (let side = 0; side < 2; side++) {
    let last = positions.length - 1;
    while (last >= 0 && missingLeft[last] !== side) last--;
    if (last < 0) continue;
    left.fill(0);
    const firstJoining = chainRows(places, positions, side === 1, next);
    for (let cut = 0; cut <= last; cut++) {
      for (let row = firstJoining[cut]; row >= 0; row = next[row]) {
        addRow(left, row, probabilities, classCount, slots, columns);
      }
      if (missingLeft[cut] !== side) continue;
      for (let i = 0; i < whole.length; i++) right[i] = whole[i] - left[i];
      for (let ahead = 0; ahead < 2; ahead++) {
        a.measure(left, ahead * columns);
        b.measure(right, ahead * columns);
        const at = cut * GAINS_PER_CUT + 2 * ahead;
        figures[at] = (a.purity + b.purity - unsplit.purity) * perRow;
        figures[at + 1] = (a.correct + b.correct - unsplit.correct) * perRow;
      }
    }
  }
  return figures;
}

function addRow(
  tally: Float64Array,
  row: int,
  probabilities: Float64Array,
  classCount: int,
  slots: Uint8Array,
  columns: int,
): void {
  const totals = tally.length - classCount;
  for (let k = 0; k < classCount; k++) {
    const weight = probabilities[row * classCount + k];
    if (weight === 0) continue;
    tally[totals + k] += weight;
    for (let cell = row * columns; cell < (row + 1) * columns; cell++)
      tally[slots[cell] * classCount + k] += weight;
  }
}

/** For each cut, the first row left of it and of no earlier cut. `next` leads to the others, then to -1. */
function chainRows(
  places: Int32Array,
  positions: Int32Array,
  missingLeft: boolean,
  next: Int32Array,
): Int32Array {
  const first = new Int32Array(positions.length + 1).fill(-1);
  for (let row = places.length - 1; row >= 0; row--) {
    if (places[row] === OFF_AXIS && !missingLeft) continue;
    let cut = 0;
    while (cut < positions.length && positions[cut] <= places[row]) cut++;
    next[row] = first[cut];
    first[cut] = row;
  }
  return first;
}
