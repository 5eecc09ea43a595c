import type { float, int } from "../../../core/wasm/numbers.ts";
import type { SideView } from "./side-view.ts";

/**
 * For each of a column's blocks, the most weight that a cut in it or at its ends could get right, were its rows
 * in the best order. Also fills in `prefixes`, the counts before each block, from the first of them.
 * Returns the block with the highest ceiling.
 */
export function classCeilings(
  side: SideView,
  offset: int,
  blocks: int,
  prefixes: Int32Array,
  ceilings: Float64Array,
): int {
  const totals = side.totals;
  const weights = side.rules.weights;
  const whole = side.counts.whole;
  const left = side.counts.left;
  const isLeft = side.firstTag === 0;
  const classCount = totals.length;
  let highest = 0;
  let most: float = -1;
  // This is `bestPair` for each block, done in the pass that sums the counts so that none is read twice.
  for (let block = 0, at = 0; block < blocks; block++) {
    let mostLow = -Infinity;
    let mostHigh = -Infinity;
    let ceiling: float = 0;
    for (let label = 0; label < classCount; label++, at++) {
      const before = prefixes[at];
      const after = before + (isLeft ? left[offset + at] : whole[offset + at] - left[offset + at]);
      prefixes[at + classCount] = after;
      const low = weights[label] * after;
      const high = weights[label] * (totals[label] - before);
      ceiling = Math.max(ceiling, Math.max(low + mostHigh, mostLow + high));
      mostLow = Math.max(mostLow, low);
      mostHigh = Math.max(mostHigh, high);
    }
    ceilings[block] = ceiling;
    if (ceiling <= most) continue;
    most = ceiling;
    highest = block;
  }
  return highest;
}

/** `classCeilings` for two classes, with the counts in registers. */
export function twoClassCeilings(
  side: SideView,
  offset: int,
  blocks: int,
  prefixes: Int32Array,
  ceilings: Float64Array,
): int {
  const whole = side.counts.whole;
  const left = side.counts.left;
  const isLeft = side.firstTag === 0;
  const firstWeight = side.rules.weights[0];
  const secondWeight = side.rules.weights[1];
  const allFirst = side.totals[0];
  const allSecond = side.totals[1];
  let first = prefixes[0];
  let second = prefixes[1];
  let highest = 0;
  let most: float = -1;
  for (let block = 0, at = offset; block < blocks; block++, at += 2) {
    const nextFirst = first + (isLeft ? left[at] : whole[at] - left[at]);
    const nextSecond = second + (isLeft ? left[at + 1] : whole[at + 1] - left[at + 1]);
    const ceiling = Math.max(
      firstWeight * nextFirst + secondWeight * (allSecond - second),
      secondWeight * nextSecond + firstWeight * (allFirst - first),
    );
    ceilings[block] = ceiling;
    first = nextFirst;
    second = nextSecond;
    prefixes[2 * block + 2] = first;
    prefixes[2 * block + 3] = second;
    if (ceiling <= most) continue;
    most = ceiling;
    highest = block;
  }
  return highest;
}

/** The most that one class's weight before a cut and another's past it add up to, given the counts before it. */
export function bestPair(counts: Int32Array, at: int, totals: Int32Array, weights: Float64Array): float {
  let mostLow = weights[0] * counts[at];
  let mostHigh = weights[0] * (totals[0] - counts[at]);
  let best: float = 0;
  for (let label = 1, classCount = totals.length; label < classCount; label++) {
    const low = weights[label] * counts[at + label];
    const high = weights[label] * (totals[label] - counts[at + label]);
    best = Math.max(best, Math.max(low + mostHigh, mostLow + high));
    mostLow = Math.max(mostLow, low);
    mostHigh = Math.max(mostHigh, high);
  }
  return best;
}

/** The most that any class weighs past a cut. */
export function mostPast(counts: Int32Array, at: int, totals: Int32Array, weights: Float64Array): float {
  let most: float = 0;
  for (let label = 0, classCount = totals.length; label < classCount; label++)
    most = Math.max(most, weights[label] * (totals[label] - counts[at + label]));
  return most;
}
