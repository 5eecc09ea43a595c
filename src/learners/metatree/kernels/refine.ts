import { type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS, binOf, purityAt } from "./rows.ts";
import { cellWidth, realAt } from "./tally.ts";

/** For each of a column's thresholds, the purity of the four leaves below it when its sides split at the given slots. */
export function refinedPurities(
  slots: Uint16Array,
  cells: Float32Array,
  classCount: int,
  keys: Float64Array,
  thresholds: Float64Array,
  missingLeft: boolean,
  leftSlot: int,
  rightSlot: int,
): Float64Array {
  const columns = toInt(slots.length / keys.length);
  const width = 1 + classCount;
  const cuts = thresholds.length;
  // `[cut][leaf][figure]`: first what changes at each cut, as rows cross from the right to the left.
  const leaves = new Float64Array((cuts + 1) * 4 * width);
  for (let row = 0; row < keys.length; row++) {
    const crossing = Number.isNaN(keys[row])
      ? cuts * Number(!missingLeft)
      : binOf(keys[row], thresholds, 0, cuts + 1);
    const left = Number(slots[row * columns + toInt(leftSlot / BINS)] > leftSlot);
    const right = 2 + Number(slots[row * columns + toInt(rightSlot / BINS)] > rightSlot);
    for (let i = 0; i < width; i++) {
      const amount = cells[row * cellWidth(classCount) + realAt(classCount) + i];
      leaves[right * width + i] += amount;
      leaves[(4 * crossing + right) * width + i] -= amount;
      leaves[(4 * crossing + left) * width + i] += amount;
    }
  }
  for (let i = 4 * width; i < leaves.length; i++) leaves[i] += leaves[i - 4 * width];
  const purities = new Float64Array(cuts);
  for (let leaf = 0; leaf < 4 * cuts; leaf++)
    purities[leaf >> 2] += purityAt(leaves, leaf * width, classCount);
  return purities;
}
