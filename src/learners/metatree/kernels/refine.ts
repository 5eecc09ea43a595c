import { type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS, weightAt } from "./rows.ts";
import { CutSweep, purityAt, Tallier, tallyAll } from "./tally.ts";

/** For each cut, the purity of the four leaves below it when its children split at the given slots. */
export function refinedPurities(
  slots: Uint8Array,
  labels: Uint16Array,
  amounts: Float64Array,
  weights: Float64Array,
  classCount: int,
  places: Int32Array,
  positions: Int32Array,
  missingLeft: Uint8Array,
  childSlots: Int32Array,
): Float64Array {
  const columns = toInt(slots.length / places.length);
  const width = 1 + classCount;
  // A row's cell has a part for each leaf. It fills in the one that it would reach on each side of the cut.
  const cells = new Float64Array(4 * places.length * width);
  for (let side = 0; side < 2; side++) {
    const slot = childSlots[side];
    const column = toInt(Math.max(slot, 0) / BINS);
    for (let row = 0; row < places.length; row++) {
      const leaf = 4 * row + 2 * side + Number(slots[row * columns + column] > slot);
      cells[leaf * width] = weightAt(weights, row);
      cells[leaf * width + 1 + labels[row]] = amounts[row];
    }
  }
  const noSlots = new Uint8Array(0);
  const whole = tallyAll(noSlots, cells, 4 * width);
  const sweep = new CutSweep(new Tallier(noSlots, cells, 4 * width), whole, places, positions, missingLeft);
  const purities = new Float64Array(positions.length);
  while (sweep.next()) {
    const left = purityAt(sweep.left, 0, classCount) + purityAt(sweep.left, width, classCount);
    const right = purityAt(sweep.right, 2 * width, classCount) + purityAt(sweep.right, 3 * width, classCount);
    purities[sweep.cut] = left + right;
  }
  return purities;
}
