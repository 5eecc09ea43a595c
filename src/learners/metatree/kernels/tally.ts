// A row's cell is a few figures that add up: 1 for a real row; its weight and its mass in each class; and those again
// if it is real. A tally is `[figure][slot]`: the sum of the cells, among some rows, that lie left of each cut.
import { add4, all4, isZero4, read4, sub4, write4, zipHigh4, zipLow4 } from "../../../core/wasm/lanes.ts";
import { type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";

/** Where a cell has the weight of real and synthetic rows pooled, after its count of real ones. */
export const POOLED = 1;

/** Where it has the weight of the real rows alone. */
export function realAt(classCount: int): int {
  return POOLED + 1 + classCount;
}

/** Figures are added four at a time, so a cell is padded. */
export function cellWidth(classCount: int): int {
  return (realAt(classCount) + 1 + classCount + 3) & ~3;
}

/** Adds up rows that have `[row][column]` slots and `[row][figure]` cells. */
export class Tallier {
  readonly rows: int;
  readonly columns: int;
  private readonly slots: Uint16Array;
  private readonly cells: Float32Array;
  private readonly width: int;
  /** How many of a cell's figures are wanted. */
  private readonly figures: int;
  /** `[figure / 4][slot][figure % 4]`: the sums in each bin of the rows added so far. */
  private readonly sums: Float32Array;

  constructor(slots: Uint16Array, cells: Float32Array, width: int, figures: int) {
    const rows = toInt(cells.length / width);
    const columns = toInt(slots.length / rows);
    this.rows = rows;
    this.columns = columns;
    this.slots = slots;
    this.cells = cells;
    this.width = width;
    this.figures = (figures + 3) & ~3;
    this.sums = new Float32Array(((figures + 3) & ~3) * columns * BINS);
  }

  empty(): Float32Array {
    return new Float32Array(this.sums.length);
  }

  clear(): void {
    const sums = this.sums;
    for (let i = 0, length = sums.length; i < length; i += 4) write4(sums, i, all4(0));
  }

  add(rows: Int32Array, from: int, to: int): void {
    const slots = this.slots;
    const cells = this.cells;
    const sums = this.sums;
    const columns = this.columns;
    const width = this.width;
    for (let figure = 0; figure < this.figures; figure += 4) {
      const first = figure * columns * BINS;
      for (let i = from; i < to; i++) {
        const amounts = read4(cells, rows[i] * width + figure);
        if (isZero4(amounts)) continue;
        for (let at = rows[i] * columns, end = at + columns; at < end; at++) {
          const sum = first + 4 * slots[at];
          write4(sums, sum, add4(read4(sums, sum), amounts));
        }
      }
    }
  }

  /** Writes the tally of the rows added so far. */
  write(tally: Float32Array): void {
    const sums = this.sums;
    const stride = this.columns * BINS;
    for (let first = 0; first < sums.length; first += 4 * stride) {
      for (let column = 0; column < stride; column += BINS) {
        let d = all4(0);
        for (let slot = column; slot < column + BINS; slot += 4) {
          const from = first + 4 * slot;
          const a = add4(d, read4(sums, from));
          const b = add4(a, read4(sums, from + 4));
          const c = add4(b, read4(sums, from + 8));
          d = add4(c, read4(sums, from + 12));
          // Four figures of each slot become four slots of each figure.
          write4(tally, first + slot, zipLow4(zipLow4(a, c), zipLow4(b, d)));
          write4(tally, first + slot + stride, zipHigh4(zipLow4(a, c), zipLow4(b, d)));
          write4(tally, first + slot + 2 * stride, zipLow4(zipHigh4(a, c), zipHigh4(b, d)));
          write4(tally, first + slot + 3 * stride, zipHigh4(zipHigh4(a, c), zipHigh4(b, d)));
        }
      }
    }
  }

  tallyAll(): Float32Array {
    const rows = new Int32Array(this.rows);
    for (let row = 0; row < rows.length; row++) rows[row] = row;
    const whole = this.empty();
    this.clear();
    this.add(rows, 0, rows.length);
    this.write(whole);
    return whole;
  }
}

export function subtract(whole: Float32Array, part: Float32Array, rest: Float32Array): void {
  for (let i = 0, length = rest.length; i < length; i += 4)
    write4(rest, i, sub4(read4(whole, i), read4(part, i)));
}
