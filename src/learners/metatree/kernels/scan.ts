import { type float, type int, toFloat, toInt } from "../../../core/wasm/numbers.ts";
import { breaksAlong } from "../../../table/kernels/breaks.ts";
import { weightAt } from "./rows.ts";

/** A longer axis is divided into this many stretches, and keeps only the best cut of each. */
const STRETCHES = 4096;

/** A node's outcomes in the order of an axis. Their sums are a weight, and then a mass for each class. */
class Along {
  readonly labels: Int32Array;
  readonly amounts: Float64Array;
  readonly weights: Float64Array;

  constructor(
    rows: Int32Array,
    labels: Uint16Array,
    amounts: Float64Array,
    weights: Float64Array,
    width: int,
  ) {
    const ownLabels = new Int32Array(rows.length);
    const ownAmounts = new Float64Array(rows.length);
    const ownWeights = new Float64Array(weights.length);
    for (let i = 0; i < rows.length; i++) {
      ownLabels[i] = labels[rows[i]];
      ownAmounts[i] = amounts[rows[i]];
    }
    for (let i = 0; i < weights.length; i++) ownWeights[i] = weights[rows[i]];
    this.labels = ownLabels;
    this.amounts = ownAmounts;
    // Where there are classes, a row's amount is its weight.
    this.weights = width > 2 ? ownAmounts : ownWeights;
  }

  add(sums: Float64Array, at: int, from: int, to: int): void {
    let weight: float = 0;
    for (let i = from; i < to; i++) {
      weight += weightAt(this.weights, i);
      sums[at + 1 + this.labels[i]] += this.amounts[i];
    }
    sums[at] += weight;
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
  amounts: Float64Array,
  weights: Float64Array,
  totals: Float64Array,
  minLeaf: int,
): Float64Array {
  const along = new Along(rows, labels, amounts, weights, totals.length);
  const breaks = breaksAlong(rows, keys, known);
  const hasMissing = known < rows.length;
  const ifRight = sweep(along, breaks, totals, minLeaf, false);
  const ifLeft = hasMissing ? sweep(along, breaks, totals, minLeaf, true) : ifRight;

  const stretchesPerRow = Math.min(STRETCHES / toFloat(known), 1);
  const positions = new Int32Array(Math.min(known, STRETCHES + 1));
  let count = 0;
  for (let from = 1, to = 2; from <= known; from = to++) {
    // The last position has a stretch to itself.
    const stretch = toInt((from - 1) * stretchesPerRow);
    while (to < known && toInt((to - 1) * stretchesPerRow) === stretch) to++;
    const right = peakOf(ifRight, from, to);
    const left = hasMissing ? peakOf(ifLeft, from, to) : right;
    if (ifLeft[left] > ifRight[right]) positions[count++] = left;
    else if (ifRight[right] > -Infinity) positions[count++] = right;
  }
  const cuts = new Float64Array(3 * count);
  for (let cut = 0; cut < count; cut++) {
    const position = positions[cut];
    cuts[cut] = position;
    cuts[count + cut] = Number(ifLeft[position] > ifRight[position]);
    cuts[2 * count + cut] = Math.max(ifLeft[position], ifRight[position]);
  }
  return cuts;
}

/** The first position in a range with the greatest gain. */
function peakOf(gains: Float64Array, from: int, to: int): int {
  let best = from;
  for (let position = from + 1, greatest = gains[from]; position < to; position++) {
    // Gains wander at random, so a branch here would often be mispredicted.
    best = Math.max(best, position * Number(gains[position] > greatest));
    greatest = Math.max(greatest, gains[position]);
  }
  return best;
}

/** Moves the rows left one by one, and gives the gain at each position where there can be a cut. */
function sweep(
  along: Along,
  breaks: Uint8Array,
  totals: Float64Array,
  minLeaf: int,
  missingLeft: boolean,
): Float64Array {
  const labels = along.labels;
  const amounts = along.amounts;
  const weights = along.weights;
  const count = labels.length;
  const known = breaks.length - 1;
  const head = missingLeft ? count - known : 0;
  const left = new Float64Array(totals.length);
  along.add(left, 0, count - head, count);
  let leftWeight = left[0];
  let leftSquares: float = 0;
  let rightSquares: float = 0;
  let squares: float = 0;
  for (let k = 1; k < totals.length; k++) {
    leftSquares += left[k] * left[k];
    rightSquares += (totals[k] - left[k]) * (totals[k] - left[k]);
    squares += totals[k] * totals[k];
  }

  const whole = totals[0];
  const unsplit = squares / whole;
  const perRow = 1 / whole;
  const gains = new Float64Array(breaks.length).fill(-Infinity);
  // The cut past the last value sets the missing ones apart, so there they can only go right.
  const last = Math.min(missingLeft ? known - 1 : known, count - head - minLeaf);
  for (let position = 1; position <= last; position++) {
    const label = labels[position - 1];
    const amount = amounts[position - 1];
    const before = left[1 + label];
    left[1 + label] = before + amount;
    leftWeight += weightAt(weights, position - 1);
    leftSquares += amount * (2 * before + amount);
    rightSquares -= amount * (2 * (totals[1 + label] - before) - amount);
    if (breaks[position] === 0 || position + head < minLeaf) continue;
    gains[position] = (leftSquares / leftWeight + rightSquares / (whole - leftWeight) - unsplit) * perRow;
  }
  return gains;
}

/** The cost of the rows that each cut gets right. Its gain, which is under 1, breaks near ties. */
export function correctAlong(
  rows: Int32Array,
  known: int,
  labels: Uint16Array,
  amounts: Float64Array,
  totals: Float64Array,
  costs: Float32Array,
  positions: Int32Array,
  missingLeft: boolean,
  gains: Float64Array,
): Float64Array {
  const left = new Float64Array(costs.length);
  if (missingLeft) for (let i = known; i < rows.length; i++) left[labels[rows[i]]] += amounts[rows[i]];
  const correct = new Float64Array(positions.length);
  for (let cut = 0, i = 0; cut < positions.length; cut++) {
    for (; i < positions[cut]; i++) left[labels[rows[i]]] += amounts[rows[i]];
    let mostLeft: float = 0;
    let mostRight: float = 0;
    for (let k = 0; k < left.length; k++) {
      mostLeft = Math.max(mostLeft, left[k] * costs[k]);
      mostRight = Math.max(mostRight, (totals[1 + k] - left[k]) * costs[k]);
    }
    correct[cut] = mostLeft + mostRight + gains[cut];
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
