import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./bins.ts";

/** The two leaves under a child that splits at `slot`, as an axis's rows join and leave the child. */
class LeafPair {
  /** For each row of the axis, twice its class, plus 1 if it is in the second leaf. */
  private readonly cells: Int32Array;
  private readonly counts: Int32Array;
  private readonly weights: Float64Array;
  private readonly sizes: Float64Array = new Float64Array(2);
  private readonly squares: Float64Array = new Float64Array(2);

  constructor(rows: Int32Array, labels: Uint16Array, weights: Float64Array, slots: Uint8Array, slot: int) {
    const columns = toInt(slots.length / rows.length);
    const column = toInt(Math.max(slot, 0) / BINS);
    const cells = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      cells[i] = 2 * labels[rows[i]] + Number(slots[rows[i] * columns + column] > slot);
    }
    this.cells = cells;
    this.counts = new Int32Array(2 * weights.length);
    this.weights = weights;
  }

  /** Adds a range of the axis's rows, or with `by` of -1 takes them out. */
  move(from: int, to: int, by: int): void {
    const cells = this.cells;
    const counts = this.counts;
    const weights = this.weights;
    const sizes = this.sizes;
    const squares = this.squares;
    for (let i = from; i < to; i++) {
      const cell = cells[i];
      const weight = weights[cell >> 1];
      squares[cell & 1] += weight * weight * (2 * by * counts[cell] + 1);
      sizes[cell & 1] += weight * by;
      counts[cell] += by;
    }
  }

  purity(): float {
    return this.purityOf(0) + this.purityOf(1);
  }

  private purityOf(leaf: int): float {
    return this.sizes[leaf] > 0 ? this.squares[leaf] / this.sizes[leaf] : 0;
  }
}

/** For each cut, the purity of the four leaves below it when its children split at the given slots. */
export function refinedPurities(
  rows: Int32Array,
  known: int,
  labels: Uint16Array,
  weights: Float64Array,
  slots: Uint8Array,
  positions: Int32Array,
  missingLeft: boolean,
  leftSlot: int,
  rightSlot: int,
): Float64Array {
  const left = new LeafPair(rows, labels, weights, slots, leftSlot);
  const right = new LeafPair(rows, labels, weights, slots, rightSlot);
  right.move(0, known, 1);
  (missingLeft ? left : right).move(known, rows.length, 1);
  const purities = new Float64Array(positions.length);
  for (let cut = 0, moved = 0; cut < positions.length; cut++) {
    left.move(moved, positions[cut], 1);
    right.move(moved, positions[cut], -1);
    moved = positions[cut];
    purities[cut] = left.purity() + right.purity();
  }
  return purities;
}
