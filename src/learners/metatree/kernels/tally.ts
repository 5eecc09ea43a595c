// A row's cell is a few figures that add up, such as its weight and its mass in each class.
// A tally is the sum of some rows' cells, and then their sum in each slot.
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS, OFF_AXIS } from "./rows.ts";

/** Sums under this are rounding error. */
export const TINY = 1e-9;

/** Weight times one minus the Gini impurity, of the weight at `first` and the class masses that follow it. */
export function purityAt(cells: Float64Array, first: int, classCount: int): float {
  let squares: float = 0;
  for (let k = 1; k <= classCount; k++) squares += cells[first + k] * cells[first + k];
  return cells[first] < TINY ? 0 : squares / cells[first];
}

/** Rows to be tallied, with a `[row][column]` slot and a `[row][figure]` cell for each. */
export class Tallier {
  readonly slots: Uint8Array;
  readonly columns: int;
  readonly width: int;
  private readonly cells: Float64Array;

  constructor(slots: Uint8Array, cells: Float64Array, width: int) {
    this.slots = slots;
    this.columns = toInt(slots.length / Math.max(toInt(cells.length / width), 1));
    this.width = width;
    this.cells = cells;
  }

  empty(): Float64Array {
    return new Float64Array((1 + this.columns * BINS) * this.width);
  }

  add(tally: Float64Array, rows: Int32Array, from: int, to: int): void {
    const slots = this.slots;
    const cells = this.cells;
    const columns = this.columns;
    const width = this.width;
    for (let i = from; i < to; i++) {
      const row = rows[i];
      for (let figure = 0; figure < width; figure++) {
        const amount = cells[row * width + figure];
        if (amount === 0) continue;
        tally[figure] += amount;
        for (let at = row * columns; at < (row + 1) * columns; at++) {
          tally[(slots[at] + 1) * width + figure] += amount;
        }
      }
    }
  }
}

export function tallyAll(slots: Uint8Array, cells: Float64Array, width: int): Float64Array {
  const tallier = new Tallier(slots, cells, width);
  const rows = new Int32Array(toInt(cells.length / width));
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  const whole = tallier.empty();
  tallier.add(whole, rows, 0, rows.length);
  return whole;
}

export function subtract(whole: Float64Array, part: Float64Array, rest: Float64Array): void {
  for (let i = 0; i < rest.length; i++) rest[i] = whole[i] - part[i];
}

/** Visits one axis's cuts, which must ascend: first those whose missing values go right, and then the rest. */
export class CutSweep {
  cut: int = -1;
  readonly left: Float64Array;
  readonly right: Float64Array;
  /** The rows left of the cut, as far as `middle`, and then those right of it. */
  readonly order: Int32Array;
  middle: int = 0;
  private side: int = 0;
  private readonly tallier: Tallier;
  private readonly whole: Float64Array;
  private readonly places: Int32Array;
  private readonly positions: Int32Array;
  private readonly missingLeft: Uint8Array;
  private readonly ends: Int32Array;

  constructor(
    tallier: Tallier,
    whole: Float64Array,
    places: Int32Array,
    positions: Int32Array,
    missingLeft: Uint8Array,
  ) {
    this.left = tallier.empty();
    this.right = tallier.empty();
    this.order = new Int32Array(places.length);
    this.tallier = tallier;
    this.whole = whole;
    this.places = places;
    this.positions = positions;
    this.missingLeft = missingLeft;
    this.ends = new Int32Array(positions.length + 2);
  }

  /** Moves to the next cut, if there is one. */
  next(): boolean {
    const isFirst = this.cut < 0;
    do this.cut++;
    while (this.cut < this.positions.length && this.missingLeft[this.cut] !== this.side);
    if (this.cut === this.positions.length) {
      this.cut = -1;
      return ++this.side < 2 && this.next();
    }
    if (isFirst) this.restart();
    this.tallier.add(this.left, this.order, this.middle, this.ends[this.cut]);
    this.middle = this.ends[this.cut];
    subtract(this.whole, this.left, this.right);
    return true;
  }

  /** Sorts the rows by the first cut that has them on its left. */
  private restart(): void {
    const positions = this.positions;
    const ends = this.ends.fill(0);
    const joins = new Int32Array(this.places.length);
    for (let row = 0; row < joins.length; row++) {
      const place = this.places[row];
      let cut = 0;
      for (let size = positions.length + 1; size > 1; size -= size >> 1) {
        cut += (size >> 1) * Number(positions[cut + (size >> 1) - 1] <= place);
      }
      joins[row] = place === OFF_AXIS && this.side === 0 ? positions.length : cut;
      ends[joins[row] + 1]++;
    }
    for (let cut = 1; cut < ends.length; cut++) ends[cut] += ends[cut - 1];
    for (let row = 0; row < joins.length; row++) this.order[ends[joins[row]]++] = row;
    this.left.fill(0);
    this.middle = 0;
  }
}
