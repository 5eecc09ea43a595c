import type { Feature } from "../../table/dataset.ts";
import type { Split } from "../../tree/tree.ts";
import { amountIn, type Level, MISSING, tallyLevels } from "./levels.ts";
import type { CandidateSplit, Search } from "./search.ts";
import { categorySplit, largestChild, missingSplit } from "./splits.ts";

/** Up to 2,047 subsets. */
const MOST_LEVELS_ENUMERATED = 12;
const MOST_ORDERINGS = 16;

interface Subset {
  levels: Level[];
  score: number;
}

/**
 * Parts a category's levels in two, with missing values as one more level.
 * For two classes or regression, the best subset is a prefix of the levels ordered by their mean target
 * (Breiman et al. 1984), unless a minimum leaf size forbids it. For more classes there is no such rule:
 * a few levels are enumerated, and many are ordered by their share of each large class in turn.
 */
export function bestSubset(search: Search): CandidateSplit | undefined {
  const levels = tallyLevels(search);
  if (levels.length < 2) return undefined;
  const { total, totals } = search.criterion;
  const isOrdered = total.slots.length <= 2;
  let best: Subset = { levels: [], score: search.floor };
  if (levels.length <= 3 || (levels.length <= MOST_LEVELS_ENUMERATED && (!isOrdered || search.minLeaf > 1))) {
    best = bestOfAll(search, levels, best);
  } else {
    const largestFirst = total.slots.toSorted((a, b) => totals[b] - totals[a] || a - b);
    for (const slot of largestFirst.slice(0, isOrdered ? 1 : MOST_ORDERINGS)) {
      best = bestPrefix(search, orderedByShare(levels, slot), best);
    }
  }
  if (best.levels.length === 0) return undefined;
  return { score: best.score, split: splitOf(search.feature, levels, new Set(best.levels)) };
}

function orderedByShare(levels: Level[], slot: number): Level[] {
  return levels
    .map((level) => ({ level, share: amountIn(level, slot) / level.weight }))
    .sort((a, b) => a.share - b.share)
    .map(({ level }) => level);
}

function bestPrefix({ criterion, minLeaf }: Search, levels: Level[], incumbent: Subset): Subset {
  const { division, tolerance } = criterion;
  let { score } = incumbent;
  let length = 0;
  division.reset();
  for (let i = 0; i < levels.length - 1; i++) {
    division.move(levels[i]);
    const here = division.score(minLeaf);
    if (here <= score + tolerance) continue;
    score = here;
    length = i + 1;
  }
  return length === 0 ? incumbent : { levels: levels.slice(0, length), score };
}

/** Visits the subsets in Gray-code order, in which each differs from the last by one level. */
function bestOfAll({ criterion, minLeaf }: Search, levels: Level[], incumbent: Subset): Subset {
  const { division, tolerance } = criterion;
  let { score } = incumbent;
  let bestMembers = 0;
  division.reset();
  for (let step = 1, members = 0; step < 1 << (levels.length - 1); step++) {
    const bit = step & -step;
    members ^= bit;
    division.move(levels[31 - Math.clz32(bit)], members & bit ? 1 : -1);
    const here = division.score(minLeaf);
    if (here <= score + tolerance) continue;
    score = here;
    bestMembers = members;
  }
  return bestMembers === 0 ? incumbent : { levels: levels.filter((_, i) => (bestMembers >> i) & 1), score };
}

/** The first child is the one with the first level, so that equal splits read the same. */
function splitOf(feature: Feature, levels: Level[], chosen: Set<Level>): Split {
  const groups: number[][] = [[], []];
  const sizes = [0, 0];
  let missing: number | undefined;
  for (const level of levels) {
    const child = Number(chosen.has(level) !== chosen.has(levels[0]));
    sizes[child] += level.rows;
    if (level.code === MISSING) missing = child;
    else groups[child].push(level.code);
  }
  if (groups[1].length === 0) return missingSplit(feature);
  const unseen = largestChild(sizes);
  return categorySplit(feature, groups, missing ?? unseen, unseen);
}
