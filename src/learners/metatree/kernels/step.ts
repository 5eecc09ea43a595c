// A step is one small complete tree of a boosted model, as a list: first a slot for each node, of which node `k`
// sends greater slots to `2k + 1` and the rest to `2k`, and then the leaves' `[leaf][class]` changes.
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./bins.ts";

const RATE = 0.25;
const DEPTH = 3;
export const LEAVES = 1 << DEPTH;
/** Rows with no residual that every leaf is taken to hold, which shrink its step. */
const RIDGE = 4;

/** Finds a node's best cut by least squares on `[row][class]` residuals. */
class Splitter {
  /** The residuals of the rows last entered, summed for each class. */
  readonly total: Float64Array;
  private readonly slots: Uint8Array;
  private readonly columns: int;
  private readonly residuals: Float64Array;
  private readonly sizes: Int32Array = new Int32Array(BINS);
  private readonly sums: Float64Array;
  private readonly below: Float64Array;

  constructor(slots: Uint8Array, columns: int, residuals: Float64Array, classCount: int) {
    this.total = new Float64Array(classCount);
    this.slots = slots;
    this.columns = columns;
    this.residuals = residuals;
    this.sums = new Float64Array(BINS * classCount);
    this.below = new Float64Array(classCount);
  }

  enter(rows: Int32Array, count: int): void {
    const classCount = this.total.length;
    for (let k = 0; k < classCount; k++) {
      let sum: float = 0;
      for (let i = 0; i < count; i++) sum += this.residuals[rows[i] * classCount + k];
      this.total[k] = sum;
    }
  }

  /** The slot whose cut lowers the squared error most or, where none does, one that sends every row left. */
  bestSlot(rows: Int32Array, count: int, allowed: Uint8Array, firstAllowed: int): int {
    const slots = this.slots;
    const columns = this.columns;
    const residuals = this.residuals;
    const sizes = this.sizes;
    const sums = this.sums;
    const total = this.total;
    const below = this.below;
    const classCount = total.length;
    let bestScore: float = 0;
    for (let k = 0; k < classCount; k++) bestScore += total[k] * total[k];
    bestScore /= count + RIDGE;
    let best = BINS - 1;
    for (let column = 0; column < columns; column++) {
      if (allowed[firstAllowed + column] === 0) continue;
      for (let i = 0; i < count; i++) {
        const row = rows[i];
        const bin = slots[row * columns + column] - column * BINS;
        sizes[bin]++;
        for (let k = 0; k < classCount; k++) sums[bin * classCount + k] += residuals[row * classCount + k];
      }
      below.fill(0);
      // The sweep empties the histogram as it goes, ready for the next column.
      for (let bin = 0, size = 0; size < count; bin++) {
        if (sizes[bin] === 0) continue;
        size += sizes[bin];
        sizes[bin] = 0;
        let low: float = 0;
        let high: float = 0;
        for (let k = 0; k < classCount; k++) {
          const sum = below[k] + sums[bin * classCount + k];
          sums[bin * classCount + k] = 0;
          below[k] = sum;
          low += sum * sum;
          high += (total[k] - sum) * (total[k] - sum);
        }
        const score = low / (size + RIDGE) + high / (count - size + RIDGE);
        if (score > bestScore && size < count) {
          bestScore = score;
          best = column * BINS + bin;
        }
      }
    }
    return best;
  }
}

/** Fits a step to a sample of the rows. `allowed` is `[node - 1][column]`, and 1 where the node may test the column. */
export function fitStep(
  slots: Uint8Array,
  columns: int,
  residuals: Float64Array,
  classCount: int,
  sample: Int32Array,
  allowed: Uint8Array,
): Float64Array {
  const step = new Float64Array(LEAVES + LEAVES * classCount);
  const splitter = new Splitter(slots, columns, residuals, classCount);
  const nodes = new Int32Array(sample.length).fill(1);
  const rows = new Int32Array(sample.length);
  for (let node = 1; node < 2 * LEAVES; node++) {
    let count = 0;
    for (let i = 0; i < sample.length; i++) {
      rows[count] = sample[i];
      count += Number(nodes[i] === node);
    }
    splitter.enter(rows, count);
    if (node >= LEAVES) {
      const first = LEAVES + (node - LEAVES) * classCount;
      for (let k = 0; k < classCount; k++) step[first + k] = (RATE * splitter.total[k]) / (count + RIDGE);
      continue;
    }
    const slot = splitter.bestSlot(rows, count, allowed, (node - 1) * columns);
    step[node] = slot;
    for (let i = 0; i < sample.length; i++) {
      const child = 2 * node + Number(goesRight(slots, sample[i] * columns, columns, slot));
      nodes[i] += Number(nodes[i] === node) * (child - node);
    }
  }
  return step;
}

/** `[row][class]` sums, plus `weight` times the output of each of some steps that lie end to end. */
export function applySteps(
  steps: Float64Array,
  weight: float,
  slots: Uint8Array,
  columns: int,
  before: Float64Array,
  classCount: int,
): Float64Array {
  const sums = before.slice();
  const cuts = new Int32Array(LEAVES);
  for (let step = 0; step < steps.length; step += LEAVES + LEAVES * classCount) {
    for (let node = 1; node < LEAVES; node++) cuts[node] = toInt(steps[step + node]);
    for (let first = 0, sum = 0; first < slots.length; first += columns, sum += classCount) {
      let node = 1;
      while (node < LEAVES) node = 2 * node + Number(goesRight(slots, first, columns, cuts[node]));
      const change = step + LEAVES + (node - LEAVES) * classCount;
      for (let k = 0; k < classCount; k++) sums[sum + k] += weight * steps[change + k];
    }
  }
  return sums;
}

/** Whether the row whose slots begin at `first` lies above a slot, in that slot's column. */
function goesRight(slots: Uint8Array, first: int, columns: int, slot: int): boolean {
  return columns > 0 && slots[first + toInt(slot / BINS)] > slot;
}
