import { countAt, type SideView } from "./side-view.ts";

/**
 * For each of a column's blocks, the most weight that a cut in it or at its ends could get right, were its rows
 * in the best order. Also fills in `prefixes`, the counts before each block, from the first of them.
 * Returns the block with the highest ceiling.
 */
export function classCeilings(
  side: SideView,
  offset: number,
  blocks: number,
  prefixes: Int32Array,
  ceilings: Float64Array,
): number {
  const classCount = side.totals.length;
  const size = blocks * classCount;
  for (let at = 0; at < size; at++) prefixes[at + classCount] = prefixes[at] + countAt(side, offset + at);
  let highest = 0;
  for (let block = 0, at = 0; block < blocks; block++, at += classCount) {
    ceilings[block] = bestPair(prefixes, at + classCount, at, side);
    if (ceilings[block] > ceilings[highest]) highest = block;
  }
  return highest;
}

/** `classCeilings` for two classes, with the counts in registers. */
export function twoClassCeilings(
  side: SideView,
  offset: number,
  blocks: number,
  prefixes: Int32Array,
  ceilings: Float64Array,
): number {
  const allFirst = side.totals[0];
  const allSecond = side.totals[1];
  const firstWeight = side.weights[0];
  const secondWeight = side.weights[1];
  let first = prefixes[0];
  let second = prefixes[1];
  let highest = 0;
  let most = -1;
  for (let block = 0; block < blocks; block++) {
    const nextFirst = first + countAt(side, offset + 2 * block);
    const nextSecond = second + countAt(side, offset + 2 * block + 1);
    const firstLow = nextFirst * firstWeight + (allSecond - second) * secondWeight;
    const secondLow = nextSecond * secondWeight + (allFirst - first) * firstWeight;
    const ceiling = Math.max(firstLow, secondLow);
    ceilings[block] = ceiling;
    prefixes[2 * block + 2] = first = nextFirst;
    prefixes[2 * block + 3] = second = nextSecond;
    if (ceiling <= most) continue;
    most = ceiling;
    highest = block;
  }
  return highest;
}

/** The most that one class's weight up to `lowAt` and another's past `highAt` can add up to. */
export function bestPair(prefixes: Int32Array, lowAt: number, highAt: number, side: SideView): number {
  const { totals, weights } = side;
  let mostLow = prefixes[lowAt] * weights[0];
  let mostHigh = (totals[0] - prefixes[highAt]) * weights[0];
  let best = 0;
  for (let label = 1; label < totals.length; label++) {
    const low = prefixes[lowAt + label] * weights[label];
    const high = (totals[label] - prefixes[highAt + label]) * weights[label];
    if (low + mostHigh > best) best = low + mostHigh;
    if (mostLow + high > best) best = mostLow + high;
    if (low > mostLow) mostLow = low;
    if (high > mostHigh) mostHigh = high;
  }
  return best;
}
