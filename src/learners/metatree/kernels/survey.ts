import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";
import { Sides, WHOLE } from "./sides.ts";
import { cellWidth, POOLED, subtract, Tallier } from "./tally.ts";

/** A local gain compares this many bins on one side of a cut with as many on the other. */
const NEARBY_BINS = 4;

/**
 * The cheap evidence on every cut, as `[figure][slot]`: those of `SURVEYED` in survey.ts, and then the slots of the
 * purest split of its left side and of its right. Gains are shares of the node's weight.
 */
export function survey(
  slots: Uint16Array,
  cells: Float32Array,
  costs: Float32Array,
  minLeaf: float,
  looksAhead: boolean,
): Float32Array {
  const width = cellWidth(costs.length);
  const tallier = new Tallier(slots, cells, width, width);
  const sides = new Sides(tallier.columns, costs, minLeaf);
  const count = sides.slots;
  const whole = tallier.tallyAll();
  const pooledWeight = whole[POOLED * count + WHOLE];
  const figures = new Float32Array(8 * count);

  sides.rateByScore(whole, POOLED, 1);
  writeGains(sides.ratings, pooledWeight, figures, 0);
  sides.rateByScore(whole, POOLED, 0);
  writeGains(sides.ratings, pooledWeight, figures, count);
  sides.rateByScore(whole, sides.real, 1);
  writeGains(sides.ratings, whole[sides.real * count + WHOLE], figures, 2 * count);
  for (let slot = 0; slot < count; slot++) {
    figures[3 * count + slot] = localGain(whole, count, costs.length, slot) / pooledWeight;
  }
  sides.rateByPurity(whole);
  writeGains(sides.ratings, pooledWeight, figures, 4 * count);
  if (looksAhead) lookAhead(new Tallier(slots, cells, width, sides.real), slots, sides, whole, figures);
  else writeGains(sides.ratings, pooledWeight, figures, 5 * count);
  return figures;
}

function writeGains(ratings: Float32Array, weight: float, figures: Float32Array, at: int): void {
  for (let slot = 0; slot < ratings.length; slot++)
    figures[at + slot] = (ratings[slot] - ratings[WHOLE]) / weight;
}

/** The purity gained among the rows near a cut, which shows where along a column the target changes. */
function localGain(tally: Float32Array, count: int, classCount: int, slot: int): float {
  const first = slot - (slot % BINS);
  const from = slot - NEARBY_BINS;
  const to = Math.min(slot + NEARBY_BINS, first + WHOLE);
  let leftWeight: float = 0;
  let rightWeight: float = 0;
  let squares: float = 0;
  for (let k = 0; k <= classCount; k++) {
    const at = (POOLED + k) * count;
    const left = tally[at + slot] - (from < first ? 0 : tally[at + from]);
    const right = tally[at + to] - tally[at + slot];
    if (k === 0 && left * right <= 0) return 0;
    if (k === 0) leftWeight = left;
    if (k === 0) rightWeight = right;
    const apart = left / leftWeight - right / rightWeight;
    squares += apart * apart;
  }
  return (squares * leftWeight * rightWeight) / (leftWeight + rightWeight);
}

/** Sweeps each column bin by bin, and splits both sides of each cut as purely as can be. */
function lookAhead(
  tallier: Tallier,
  slots: Uint16Array,
  sides: Sides,
  whole: Float32Array,
  figures: Float32Array,
): void {
  const count = sides.slots;
  const unsplit = sides.ratings[WHOLE];
  const left = tallier.empty();
  const right = tallier.empty();
  const order = new Int32Array(tallier.rows);
  const ends = new Int32Array(BINS + 1);
  for (let column = 0; column < tallier.columns; column++) {
    sortByBin(slots, column, order, ends);
    tallier.clear();
    for (let bin = 0, added = 0; ends[bin] < order.length; added = ends[bin++]) {
      const slot = column * BINS + bin;
      tallier.add(order, added, ends[bin]);
      tallier.write(left);
      subtract(whole, left, right);
      let purity: float = 0;
      for (let side = 0; side < 2; side++) {
        const tally = side === 0 ? left : right;
        sides.rateByPurity(tally);
        const best = sides.best(tally);
        purity += sides.ratings[best];
        figures[(6 + side) * count + slot] = best;
      }
      figures[5 * count + slot] = (purity - unsplit) / whole[POOLED * count + WHOLE];
    }
  }
}

/** Lists the rows by their bins in one column, and where each bin's end. */
function sortByBin(slots: Uint16Array, column: int, order: Int32Array, ends: Int32Array): void {
  const rows = order.length;
  const columns = toInt(slots.length / rows);
  const first = column * BINS;
  ends.fill(0);
  for (let row = 0; row < rows; row++) ends[slots[row * columns + column] - first + 1]++;
  for (let bin = 1; bin < BINS; bin++) ends[bin] += ends[bin - 1];
  for (let row = 0; row < rows; row++) order[ends[slots[row * columns + column] - first]++] = row;
}
