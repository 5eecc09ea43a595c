import { dot } from "../../core/sum.ts";
import type { Feature } from "../../table/dataset.ts";
import { weightAt } from "./kernels/rows.ts";
import type { Outcomes } from "./outcomes.ts";

/** Each level's class shares are shrunk toward the node's by a prior worth this many rows. */
const PRIOR_ROWS = 2;
const POWER_ITERATIONS = 12;

interface Level {
  code: number;
  weight: number;
  /** Each class's weight at first, then how far the level's class shares lie from the node's. */
  profile: Float64Array;
}

/**
 * The levels present, in an order whose prefixes make good subsets: along the first principal component of
 * their class shares (Coppersmith, Hong and Hosking, 1999). With two classes that is the share of one class,
 * and with a number its mean.
 */
export function orderLevels(
  { values }: Feature,
  { labels, amounts, weights, sums, classes }: Outcomes,
): number[] {
  const byCode = new Map<number, Level>();
  for (let row = 0; row < values.length; row++) {
    const code = values[row];
    if (Number.isNaN(code)) continue;
    let level = byCode.get(code);
    if (!level) {
      level = { code, weight: 0, profile: new Float64Array(classes.length) };
      byCode.set(code, level);
    }
    level.weight += weightAt(weights, row);
    level.profile[labels[row]] += amounts[row];
  }
  const levels = [...byCode.values()];
  for (const { weight, profile } of levels) {
    for (let label = 0; label < classes.length; label++) {
      const expected = (weight * sums[1 + label]) / sums[0];
      profile[label] = (profile[label] - expected) / (weight + PRIOR_ROWS);
    }
  }
  const direction = principalDirection(levels, classes.length);
  return levels
    .map(({ code, profile }) => ({ code, score: dot(profile, direction) }))
    .sort((a, b) => a.score - b.score)
    .map(({ code }) => code);
}

function principalDirection(levels: Level[], classCount: number): Float64Array {
  let direction = Float64Array.from({ length: classCount }, (_, label) => 1 / (label + 1));
  for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
    const next = new Float64Array(classCount);
    for (const { weight, profile } of levels) {
      const projection = weight * dot(profile, direction);
      for (let label = 0; label < classCount; label++) next[label] += projection * profile[label];
    }
    const length = Math.sqrt(dot(next, next));
    if (length === 0) break;
    direction = next.map((part) => part / length);
  }
  return direction;
}
