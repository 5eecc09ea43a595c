import type { float, int } from "../../../core/wasm/numbers.ts";

/** The kernels' copy of a `BlockedColumn`. */
export class Blocks {
  readonly order: Int32Array;
  readonly isCut: Uint8Array;
  readonly starts: Int32Array;
  readonly isCategory: boolean;
  /** The number of its first block among those of all columns. */
  readonly first: int;
  /** The last block, which holds any missing values. */
  readonly missingBlock: int;
  readonly known: int;
  /** 1 for each block that holds more than one value. */
  readonly isMixed: Uint8Array;

  constructor(order: Int32Array, isCut: Uint8Array, starts: Int32Array, isCategory: boolean, first: int) {
    this.order = order;
    this.isCut = isCut;
    this.starts = starts;
    this.isCategory = isCategory;
    this.first = first;
    this.missingBlock = starts.length - 2;
    this.known = starts[starts.length - 2];
    this.isMixed = new Uint8Array(starts.length - 1);
    for (let block = 0; block < this.missingBlock; block++)
      this.isMixed[block] = Number(this.cutFrom(starts[block] + 1) < starts[block + 1]);
  }

  /** The first cut at or after a position. */
  cutFrom(position: int): int {
    let cut = position;
    while (!this.isCut[cut]) cut++;
    return cut;
  }
}

/** Block 0 takes the padding of `entries`, and is never read. This one holds every row, and the columns' follow. */
export const TOTALS_BLOCK = 1;

/** The weight of each class in every block of every column, on each side of the root. */
export class BlockSums {
  readonly labels: Int32Array;
  readonly weights: Float64Array;
  /** Each row's weight, negated while it is on the right, where all start. */
  readonly signed: Float64Array;
  readonly classCount: int;
  readonly columnCount: int;
  readonly blockCount: int;
  /** Of all the rows, and of those on the left. The right's are the difference, so a move updates one sum. */
  readonly whole: Float64Array;
  readonly left: Float64Array;

  /** For each row, the sums that it adds to, padded to a multiple of four. */
  private readonly entries: Int32Array;
  private readonly width: int;

  constructor(labels: Int32Array, weights: Float64Array, classCount: int, columnCount: int, blockCount: int) {
    this.labels = labels;
    this.weights = weights;
    this.signed = new Float64Array(labels.length);
    this.classCount = classCount;
    this.columnCount = columnCount;
    this.blockCount = blockCount;
    this.whole = new Float64Array((TOTALS_BLOCK + 1 + blockCount) * classCount);
    this.left = new Float64Array((TOTALS_BLOCK + 1 + blockCount) * classCount);
    this.width = (columnCount + 4) & ~3;
    this.entries = new Int32Array(labels.length * ((columnCount + 4) & ~3));
    for (let row = 0; row < labels.length; row++) {
      this.signed[row] = -weights[row];
      this.enter(row, columnCount, TOTALS_BLOCK);
    }
  }

  addColumn(column: Blocks, index: int): void {
    for (let block = 0; block <= column.missingBlock; block++) {
      for (let position = column.starts[block], end = column.starts[block + 1]; position < end; position++)
        this.enter(column.order[position], index, column.first + block);
    }
  }

  private enter(row: int, column: int, block: int): void {
    const entry = block * this.classCount + this.labels[row];
    this.entries[row * this.width + column] = entry;
    this.whole[entry] += this.weights[row];
  }

  on(isLeft: boolean, entry: int): float {
    return isLeft ? this.left[entry] : this.whole[entry] - this.left[entry];
  }

  /** Puts every row back on the right. */
  reset(): void {
    const signed = this.signed;
    for (let row = 0, weights = this.weights; row < weights.length; row++) signed[row] = -weights[row];
    this.left.fill(0);
  }

  /**
   * Moves each of `rows[start..end)` to the other side. This is the hottest loop of the search, and reading four sums
   * before writing any makes it twice as fast.
   */
  move(rows: Int32Array, start: int, end: int): void {
    const entries = this.entries;
    const signed = this.signed;
    const sums = this.left;
    for (let i = start, width = this.width; i < end; i++) {
      const row = rows[i];
      const change = -signed[row];
      signed[row] = change;
      for (let at = row * width, last = at + width; at < last; at += 4) {
        const a = entries[at];
        const b = entries[at + 1];
        const c = entries[at + 2];
        const d = entries[at + 3];
        const atA = sums[a];
        const atB = sums[b];
        const atC = sums[c];
        const atD = sums[d];
        sums[a] = atA + change;
        sums[b] = atB + change;
        sums[c] = atC + change;
        sums[d] = atD + change;
      }
    }
  }
}
