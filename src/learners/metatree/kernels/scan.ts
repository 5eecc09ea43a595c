import { type float, type int, toFloat, toInt } from "../../../core/wasm/numbers.ts";
import { breaksAlong } from "../../../table/kernels/breaks.ts";
import { labelsAlong } from "./axis.ts";
import { tally } from "./tally.ts";

/** A longer axis is divided into this many stretches, and keeps only the best cut of each. */
const STRETCHES = 4096;

/** The best cut so far in each stretch. A position of 0 means that there is none. */
class Stretches {
  readonly positions: Int32Array;
  readonly missingLeft: Uint8Array;
  readonly gains: Float64Array;

  constructor(count: int) {
    this.positions = new Int32Array(count);
    this.missingLeft = new Uint8Array(count);
    this.gains = new Float64Array(count).fill(-Infinity);
  }

  /** Takes each cut that beats what its stretch already holds. The last position has a stretch to itself. */
  offer(gains: Float64Array, missingLeft: boolean): void {
    const known = gains.length - 1;
    const stretchesPerRow = Math.min(STRETCHES / toFloat(known), 1);
    for (let position = 1; position <= known; ) {
      const stretch = position === known ? this.gains.length - 1 : toInt((position - 1) * stretchesPerRow);
      let best = position;
      let greatest = gains[position];
      for (position++; position < known && toInt((position - 1) * stretchesPerRow) === stretch; position++) {
        // Gains wander at random, so a branch here would often be mispredicted.
        best = Math.max(best, position * Number(gains[position] > greatest));
        greatest = Math.max(greatest, gains[position]);
      }
      if (greatest <= this.gains[stretch]) continue;
      this.gains[stretch] = greatest;
      this.positions[stretch] = best;
      this.missingLeft[stretch] = Number(missingLeft);
    }
  }
}

/**
 * An axis's cuts that leave `minLeaf` rows on each side, as three lists end to end: positions, whether missing
 * values go left, and Gini gains.
 */
export function bestCuts(
  rows: Int32Array,
  keys: Float64Array,
  known: int,
  labels: Uint16Array,
  totals: Int32Array,
  weights: Float64Array,
  minLeaf: int,
): Float64Array {
  const along = labelsAlong(rows, labels);
  const breaks = breaksAlong(rows, keys, known);
  const size = Math.min(known, STRETCHES + 1);
  const best = new Stretches(size);
  best.offer(sweep(along, breaks, totals, weights, minLeaf, false), false);
  if (known < rows.length) best.offer(sweep(along, breaks, totals, weights, minLeaf, true), true);

  let count = 0;
  for (let stretch = 0; stretch < size; stretch++) count += Number(best.positions[stretch] > 0);
  const cuts = new Float64Array(3 * count);
  for (let stretch = 0, cut = 0; stretch < size; stretch++) {
    if (best.positions[stretch] === 0) continue;
    cuts[cut] = best.positions[stretch];
    cuts[count + cut] = best.missingLeft[stretch];
    cuts[2 * count + cut] = best.gains[stretch];
    cut++;
  }
  return cuts;
}

/** Moves the rows left one by one, and gives the gain at each position where there can be a cut. */
function sweep(
  labels: Int32Array,
  breaks: Uint8Array,
  totals: Int32Array,
  weights: Float64Array,
  minLeaf: int,
  missingLeft: boolean,
): Float64Array {
  const count = labels.length;
  const known = breaks.length - 1;
  const left = new Int32Array(totals.length);
  const head = missingLeft ? count - known : 0;
  tally(left, labels, count - head, count);
  let leftWeight: float = 0;
  let leftSquares: float = 0;
  let rightSquares: float = 0;
  let whole: float = 0;
  let squares: float = 0;
  for (let label = 0; label < totals.length; label++) {
    const total = weights[label] * totals[label];
    const low = weights[label] * left[label];
    leftWeight += low;
    leftSquares += low * low;
    rightSquares += (total - low) * (total - low);
    whole += total;
    squares += total * total;
  }

  const unsplit = squares / whole;
  const perRow = 1 / whole;
  const gains = new Float64Array(breaks.length).fill(-Infinity);
  // The cut past the last value sets the missing ones apart, so there they can only go right.
  const last = Math.min(missingLeft ? known - 1 : known, count - head - minLeaf);
  for (let position = 1; position <= last; position++) {
    const label = labels[position - 1];
    const weight = weights[label];
    const before = left[label];
    left[label] = before + 1;
    leftWeight += weight;
    leftSquares += weight * weight * (2 * before + 1);
    rightSquares -= weight * weight * (2 * (totals[label] - before) - 1);
    if (breaks[position] === 0 || position + head < minLeaf) continue;
    gains[position] = (leftSquares / leftWeight + rightSquares / (whole - leftWeight) - unsplit) * perRow;
  }
  return gains;
}

/** Each cut's gain averaged with its neighbours': a broad peak is more likely to be real than a spike. */
export function smoothGains(positions: Int32Array, gains: Float64Array, rows: int): Float64Array {
  const reach = Math.max(Math.sqrt(rows) / 2, 2);
  const smooth = new Float64Array(gains.length);
  let sum: float = 0;
  for (let i = 0, from = 0, to = 0; i < gains.length; i++) {
    while (to < gains.length && positions[to] <= positions[i] + reach) sum += gains[to++];
    while (positions[from] < positions[i] - reach) sum -= gains[from++];
    smooth[i] = sum / (to - from);
  }
  return smooth;
}

/** The weight that each cut gets right, plus its gain, which is under 1 and so only breaks near ties. */
export function rowsRight(
  rows: Int32Array,
  known: int,
  labels: Uint16Array,
  totals: Int32Array,
  weights: Float64Array,
  positions: Int32Array,
  gains: Float64Array,
  missingLeft: boolean,
): Float64Array {
  const along = labelsAlong(rows, labels);
  const left = new Int32Array(totals.length);
  if (missingLeft) tally(left, along, known, rows.length);
  const correct = new Float64Array(gains.length);
  for (let index = 0; index < gains.length; index++) {
    tally(left, along, index > 0 ? positions[index - 1] : 0, positions[index]);
    let mostLeft: float = 0;
    let mostRight: float = 0;
    for (let label = 0; label < totals.length; label++) {
      mostLeft = Math.max(mostLeft, weights[label] * left[label]);
      mostRight = Math.max(mostRight, weights[label] * (totals[label] - left[label]));
    }
    correct[index] = mostLeft + mostRight + gains[index];
  }
  return correct;
}

/** The indices of up to `count` cuts, spread evenly by rows and by distinct values alike. */
export function spreadCuts(positions: Int32Array, known: int, count: int): Int32Array {
  const picked = new Int32Array(count);
  let found = 0;
  for (let index = 0, next = 0; index < positions.length && next < count; index++) {
    const progress = (toFloat(positions[index]) / known + toFloat(index + 1) / (positions.length + 1)) / 2;
    const step = positions.length <= count ? index + 1 : toInt(progress * (count + 1));
    if (step <= next) continue;
    picked[found++] = index;
    next = step;
  }
  return picked.slice(0, found);
}
