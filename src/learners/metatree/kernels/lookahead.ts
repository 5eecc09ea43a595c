import { type int, toInt } from "../../../core/wasm/numbers.ts";
import { labelsAlong } from "./axis.ts";
import { BINS } from "./bins.ts";
import { NextStepRater, STEP_FIGURES } from "./next-step.ts";
import { tally } from "./tally.ts";

const BLOCK_ROWS = 128;

/** Each row's slots, four to a word. What is left over is filled with one more slot, which no column has. */
export function packSlots(slots: Uint8Array, rows: int): Int32Array {
  const columns = toInt(slots.length / rows);
  const packed = new Int32Array(rows * ((columns + 3) >> 2));
  for (let row = 0, word = 0; row < rows; row++) {
    for (let first = 0; first < columns; first += 4) {
      let four = 0;
      for (let column = first; column < first + 4; column++) {
        four = (four << 8) | (column < columns ? slots[row * columns + column] : columns * BINS);
      }
      packed[word++] = four;
    }
  }
  return packed;
}

/** Counts some of an axis's rows by class, and by slot and class. */
class Counter {
  readonly counts: Int32Array;
  readonly histogram: Int32Array;
  private readonly rows: Int32Array;
  private readonly labels: Int32Array;
  private readonly packed: Int32Array;
  private readonly block: Int32Array = new Int32Array(BLOCK_ROWS);

  constructor(rows: Int32Array, labels: Uint16Array, classCount: int, packed: Int32Array, cells: int) {
    this.counts = new Int32Array(classCount);
    this.histogram = new Int32Array(cells);
    this.rows = rows;
    this.labels = labelsAlong(rows, labels);
    this.packed = packed;
  }

  /** Counts a range of rows, a block at a time: fetching a block first lets its cache misses overlap. */
  add(from: int, to: int): void {
    const rows = this.rows;
    const labels = this.labels;
    const packed = this.packed;
    const block = this.block;
    const histogram = this.histogram;
    const classCount = this.counts.length;
    const words = toInt(packed.length / rows.length);
    tally(this.counts, labels, from, to);
    for (let start = from; start < to; start += BLOCK_ROWS) {
      const size = Math.min(to - start, BLOCK_ROWS);
      for (let word = 0; word < words; word++) {
        for (let i = 0; i < size; i++) block[i] = packed[rows[start + i] * words + word];
        for (let i = 0; i < size; i++) {
          const four = block[i];
          const label = labels[start + i];
          histogram[(four & 255) * classCount + label]++;
          histogram[((four >>> 8) & 255) * classCount + label]++;
          histogram[((four >>> 16) & 255) * classCount + label]++;
          histogram[(four >>> 24) * classCount + label]++;
        }
      }
    }
  }
}

/** The `[slot][class]` histogram of all of a node's rows. */
export function countSlots(
  rows: Int32Array,
  labels: Uint16Array,
  classCount: int,
  packed: Int32Array,
  columns: int,
): Int32Array {
  const counter = new Counter(rows, labels, classCount, packed, (columns * BINS + 1) * classCount);
  counter.add(0, rows.length);
  return counter.histogram;
}

/**
 * Rates cuts, which must ascend, in one sweep for each side that their missing values take. For each it gives
 * the figures of the left child and of the right one, and then the left child's weight in each class.
 */
export function outlooks(
  rows: Int32Array,
  known: int,
  labels: Uint16Array,
  totals: Int32Array,
  weights: Float64Array,
  minLeaf: int,
  packed: Int32Array,
  whole: Int32Array,
  logFactorial: Float64Array,
  positions: Int32Array,
  missingLeft: Uint8Array,
): Float64Array {
  const classCount = totals.length;
  const stride = 2 * STEP_FIGURES + classCount;
  const figures = new Float64Array(positions.length * stride);
  const rater = new NextStepRater(logFactorial, weights, minLeaf);
  const left = new Counter(rows, labels, classCount, packed, whole.length);
  const rightCounts = new Int32Array(classCount);
  const rightHistogram = new Int32Array(whole.length);
  for (let side = 0; side < 2; side++) {
    left.counts.fill(0);
    left.histogram.fill(0);
    for (let cut = 0, moved = 0; cut < positions.length; cut++) {
      if (missingLeft[cut] !== side) continue;
      if (side === 1 && moved === 0) left.add(known, rows.length);
      left.add(moved, positions[cut]);
      moved = positions[cut];
      subtract(totals, left.counts, rightCounts);
      subtract(whole, left.histogram, rightHistogram);
      const at = cut * stride;
      rater.rate(left.counts, left.histogram, figures, at);
      rater.rate(rightCounts, rightHistogram, figures, at + STEP_FIGURES);
      for (let label = 0; label < classCount; label++)
        figures[at + 2 * STEP_FIGURES + label] = weights[label] * left.counts[label];
    }
  }
  return figures;
}

/** The figures of a node that stays a leaf. */
export function asLeaf(totals: Int32Array, weights: Float64Array, logFactorial: Float64Array): Float64Array {
  const figures = new Float64Array(STEP_FIGURES);
  new NextStepRater(logFactorial, weights, 1).rate(totals, new Int32Array(0), figures, 0);
  return figures;
}

function subtract(whole: Int32Array, part: Int32Array, rest: Int32Array): void {
  for (let i = 0; i < whole.length; i++) rest[i] = whole[i] - part[i];
}
