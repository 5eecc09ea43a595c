import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS, weightAt } from "./rows.ts";
import { CutSweep, Tallier, tallyAll } from "./tally.ts";

/** For each cut, the purity of the four leaves below it when its children split at the given slots. */
export function refinedPurities(
  slots: Uint8Array,
  labels: Uint16Array,
  amounts: Float64Array,
  weights: Float64Array,
  width: int,
  places: Int32Array,
  positions: Int32Array,
  missingLeft: Uint8Array,
  childSlots: Int32Array,
): Float64Array {
  const columns = toInt(slots.length / places.length);
  const purities = new Float64Array(positions.length);
  const noSlots = new Uint8Array(0);
  for (let side = 0; side < 2; side++) {
    // A row's weight and masses go in one half or the other of a cell twice as wide, by the leaf that it would reach.
    const slot = childSlots[side];
    const column = toInt(Math.max(slot, 0) / BINS);
    const paired = new Float64Array(2 * places.length * width);
    for (let row = 0; row < places.length; row++) {
      const leaf = 2 * row + Number(slots[row * columns + column] > slot);
      paired[leaf * width] = weightAt(weights, row);
      paired[leaf * width + 1 + labels[row]] = amounts[row];
    }
    const whole = tallyAll(noSlots, paired, 2 * width);
    const sweep = new CutSweep(
      new Tallier(noSlots, paired, 2 * width),
      whole,
      places,
      positions,
      missingLeft,
    );
    const child = side === 0 ? sweep.left : sweep.right;
    while (sweep.next()) purities[sweep.cut] += purityAt(child, 0, width) + purityAt(child, width, width);
  }
  return purities;
}

/** The purity of the cell that begins at `first`. */
function purityAt(cells: Float64Array, first: int, width: int): float {
  let squares: float = 0;
  for (let i = first + 1; i < first + width; i++) squares += cells[i] * cells[i];
  return cells[first] > 0 ? squares / cells[first] : 0;
}
