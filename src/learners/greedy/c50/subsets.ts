import { levelsOf } from "../../../table/dataset.ts";
import { allowsLeaf, type Constraints } from "../../core/constraints.ts";
import type { Scoring } from "../c45/gain.ts";
import { type Group, groupings, joined } from "../c45/grouping.ts";
import { EPSILON } from "../c45/options.ts";

/**
 * First a branch for each level, which C5.0 allows however few rows they have if the column has over two. Then, if
 * two levels have `minBranch` rows, those with the same mix of classes share a branch, and the likest pair join.
 */
export function subsetsOf(minBranch: number, constraints: Constraints): Scoring["groupings"] {
  return function* (levels, room, feature) {
    const fits =
      levels.length <= room && levels.every(({ rows }) => allowsLeaf(constraints, Math.max(rows, 1)));
    if (fits && levelsOf(feature).length > 2) {
      yield levels;
      if (levels.filter(({ rows }) => rows > minBranch - EPSILON).length < 2) return;
    }
    const byMix = new Map<string, Group[]>();
    for (const level of levels) {
      const mix = level.weights.map((weight) => Math.round((1000 * weight) / level.weight)).join();
      byMix.get(mix)?.push(level) ?? byMix.set(mix, [level]);
    }
    const distinct = [...byMix.values()].map(joined);
    yield* groupings(distinct, constraints, Math.min(room, levels.length), minBranch, true);
  };
}

/** Any grouping but the finest has fewer groups than this, since small levels are pooled first. */
const MOST_GROUPS = 128;
/** For each number of levels, lg of the ways to divide them into 0, 1, 2... groups: Stirling's of the second kind. */
const stirlingBits = [[0]];

export function groupingBits(levels: number, groups: number): number {
  if (groups === levels) return 0;
  for (let count = stirlingBits.length; count <= levels; count++) {
    const before = stirlingBits[count - 1];
    const ways = (parts: number): number =>
      addBits(Math.log2(parts) + (before[parts] ?? -Infinity), before[parts - 1] ?? -Infinity);
    stirlingBits.push(Array.from({ length: Math.min(count, MOST_GROUPS) + 1 }, (_, parts) => ways(parts)));
  }
  return stirlingBits[levels][groups] ?? Infinity;
}

function addBits(a: number, b: number): number {
  const most = Math.max(a, b);
  return most === -Infinity ? most : most + Math.log2(1 + 2 ** (Math.min(a, b) - most));
}
