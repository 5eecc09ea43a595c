import type { Binned } from "../../src/learners/metatree/bins.ts";
import { BINS } from "../../src/learners/metatree/kernels/bins.ts";
import { ACCURACY_WEIGHT } from "../../src/learners/metatree/leaf-budget.ts";

/** The finishing splits stop below this chi-squared, roughly as the network learns to. */
const WORTH_SPLITTING = 5;

/** Rows in the node's bins. `order` is rearranged so that each subtree's rows lie together. */
interface Rows extends Binned {
  labels: Int32Array | Uint16Array;
  order: Int32Array;
}

type Finish = (
  from: number,
  to: number,
  testFrom: number,
  testTo: number,
  level: number,
  sums: number[],
) => void;

/** Makes a function that grows a range of rows greedily, adding each level's held-out score to `sums`. */
export function finisher(train: Rows, test: Rows, classCount: number): Finish {
  const counts = new Int32Array(classCount);
  const scratch = {
    below: new Int32Array(classCount),
    histogram: new Int32Array(train.columns * BINS * classCount),
  };
  const worth = new Float64Array(classCount + 1);

  return function finish(from, to, testFrom, testTo, level, sums) {
    if (testFrom === testTo) return;
    counts.fill(0);
    for (let i = from; i < to; i++) counts[train.labels[train.order[i]]]++;
    const score = leafScore(counts, to - from, test, testFrom, testTo, worth);
    const slot = level + 1 < sums.length ? bestSlot(train, from, to, counts, scratch) : -1;
    for (let deeper = level; deeper < (slot < 0 ? sums.length : level + 1); deeper++) sums[deeper] += score;
    if (slot < 0) return;
    const middle = partition(train, from, to, slot);
    const testMiddle = partition(test, testFrom, testTo, slot);
    finish(from, middle, testFrom, testMiddle, level + 1, sums);
    finish(middle, to, testMiddle, testTo, level + 1, sums);
  };
}

/** The slot of the best Gini split of a range whose class counts are given, or -1 if none is worth making. */
function bestSlot(
  { columns, slots, labels, order }: Rows,
  from: number,
  to: number,
  counts: Int32Array,
  { below, histogram }: { below: Int32Array; histogram: Int32Array },
): number {
  const classCount = counts.length;
  const size = to - from;
  let squares = 0;
  for (let k = 0; k < classCount; k++) squares += counts[k] * counts[k];
  const unsplit = squares / size;
  let bestPurity = unsplit + (WORTH_SPLITTING * (1 - unsplit / size)) / Math.sqrt(classCount - 1);
  if (bestPurity >= size) return -1;

  histogram.fill(0);
  for (let i = from; i < to; i++) {
    const row = order[i];
    const label = labels[row];
    for (let cell = row * columns; cell < (row + 1) * columns; cell++)
      histogram[slots[cell] * classCount + label]++;
  }
  let best = -1;
  for (let column = 0; column < columns; column++) {
    for (let k = 0; k < classCount; k++) below[k] = 0;
    let low = 0;
    let high = squares;
    for (let slot = column * BINS, sizeBelow = 0; ; slot++) {
      for (let k = 0, cell = slot * classCount; k < classCount; k++) {
        const added = histogram[cell++];
        const growth = added * (2 * below[k] + added);
        low += growth;
        high += growth - 2 * added * counts[k];
        below[k] += added;
        sizeBelow += added;
      }
      if (sizeBelow === size) break;
      // Compared without dividing, which would cost more than all the rest.
      const weight = sizeBelow * (size - sizeBelow);
      const weighted = low * (size - sizeBelow) + high * sizeBelow;
      if (weighted > bestPurity * weight + 1e-6) {
        bestPurity = weighted / weight;
        best = slot;
      }
    }
  }
  return best;
}

function partition({ columns, slots, order }: Rows, from: number, to: number, slot: number): number {
  const column = Math.floor(slot / BINS);
  let middle = from;
  for (let i = from; i < to; i++) {
    const row = order[i];
    order[i] = order[middle];
    order[middle] = row;
    middle += (slots[row * columns + column] - slot - 1) >>> 31;
  }
  return middle;
}

/** The summed score of a range of held-out rows under a leaf with these training counts. */
function leafScore(
  counts: Int32Array,
  size: number,
  { labels, order }: Rows,
  from: number,
  to: number,
  worth: Float64Array,
): number {
  let commonest = 0;
  let squares = 0;
  for (let k = 0; k < counts.length; k++) {
    const probability = (counts[k] + 1 / counts.length) / (size + 1);
    worth[k + 1] = (1 - ACCURACY_WEIGHT) * 2 * probability;
    squares += probability * probability;
    if (counts[k] > counts[commonest]) commonest = k;
  }
  worth[commonest + 1] += ACCURACY_WEIGHT;
  let score = -(1 - ACCURACY_WEIGHT) * squares * (to - from);
  for (let i = from; i < to; i++) score += worth[labels[order[i]] + 1];
  return score;
}
