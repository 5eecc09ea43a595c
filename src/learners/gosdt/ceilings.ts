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
  const { totals, weights } = side;
  const classCount = totals.length;
  const firstWeight = weights[0];
  const allFirst = totals[0];
  let highest = 0;
  let most = -1;
  // This is `bestPair` for each block, done in the pass that sums the counts so that none is read twice.
  for (let block = 0, at = 0; block < blocks; block++) {
    let before = prefixes[at];
    let after = before + countAt(side, offset + at);
    prefixes[at++ + classCount] = after;
    let mostLow = after * firstWeight;
    let mostHigh = (allFirst - before) * firstWeight;
    let ceiling = 0;
    for (let label = 1; label < classCount; label++) {
      before = prefixes[at];
      after = before + countAt(side, offset + at);
      prefixes[at++ + classCount] = after;
      const low = after * weights[label];
      const high = (totals[label] - before) * weights[label];
      ceiling = Math.max(ceiling, low + mostHigh, mostLow + high);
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
  offset: number,
  blocks: number,
  prefixes: Int32Array,
  ceilings: Float64Array,
): number {
  const { wholeCounts, leftCounts, firstTag, totals } = side;
  const firstWeight = side.weights[0];
  const secondWeight = side.weights[1];
  const allFirst = totals[0];
  const allSecond = totals[1];
  let first = prefixes[0];
  let second = prefixes[1];
  let highest = 0;
  let most = -1;
  for (let block = 0, at = offset; block < blocks; block++, at += 2) {
    let nextFirst = leftCounts[at];
    let nextSecond = leftCounts[at + 1];
    if (firstTag !== 0) {
      nextFirst = wholeCounts[at] - nextFirst;
      nextSecond = wholeCounts[at + 1] - nextSecond;
    }
    nextFirst += first;
    nextSecond += second;
    const ceiling = Math.max(
      nextFirst * firstWeight + (allSecond - second) * secondWeight,
      nextSecond * secondWeight + (allFirst - first) * firstWeight,
    );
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
export function bestPair(
  prefixes: Int32Array,
  lowAt: number,
  highAt: number,
  totals: Int32Array,
  weights: readonly number[],
): number {
  if (totals.length !== 2) return bestOfManyPairs(prefixes, lowAt, highAt, totals, weights);
  return Math.max(
    prefixes[lowAt] * weights[0] + (totals[1] - prefixes[highAt + 1]) * weights[1],
    prefixes[lowAt + 1] * weights[1] + (totals[0] - prefixes[highAt]) * weights[0],
  );
}

function bestOfManyPairs(
  prefixes: Int32Array,
  lowAt: number,
  highAt: number,
  totals: Int32Array,
  weights: readonly number[],
): number {
  let mostLow = prefixes[lowAt] * weights[0];
  let mostHigh = (totals[0] - prefixes[highAt]) * weights[0];
  let best = 0;
  for (let label = 1; label < totals.length; label++) {
    const low = prefixes[lowAt + label] * weights[label];
    const high = (totals[label] - prefixes[highAt + label]) * weights[label];
    best = Math.max(best, low + mostHigh, mostLow + high);
    mostLow = Math.max(mostLow, low);
    mostHigh = Math.max(mostHigh, high);
  }
  return best;
}
