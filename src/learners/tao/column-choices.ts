import type { Split } from "../../tree/tree.ts";
import { categorySplit, largestChild, missingSplit, thresholdSplit } from "../shared/splits.ts";
import type { Pulls } from "./pulls.ts";
import type { RankedColumn } from "./ranks.ts";
import type { ReducedProblem } from "./reduced-problem.ts";

/** A way to part one column, with the net pull of the care points that it sends right. */
export interface Choice {
  gain: number;
  make(): { split: Split; isFlipped: boolean };
}

/** The best cut, if it gains more than `floor`. `total` is the net pull of all the care points. */
export function chooseThreshold(
  column: RankedColumn,
  { ranks, pulls, missingPull }: Pulls,
  { rows }: ReducedProblem,
  total: number,
  floor: number,
): Choice | undefined {
  const knownPull = total - missingPull;
  const missingGain = Math.max(0, missingPull);
  let gain = floor;
  let cut = -1;
  let isFlipped = false;
  for (let i = 1, below = 0; i < pulls.length; i++) {
    below += pulls[i - 1];
    const here = Math.max(knownPull - below, below) + missingGain;
    if (here <= gain) continue;
    gain = here;
    cut = i;
    isFlipped = below > knownPull - below;
  }
  const missingAlone = missingApart(column, knownPull, missingPull);
  if (missingAlone && missingAlone.gain > gain) return missingAlone;
  if (cut < 0) return undefined;

  const { values } = column.feature;
  const [lowRank, highRank] = [ranks[cut - 1], ranks[cut]];
  return {
    gain,
    make() {
      const sizes = [0, 0];
      let [low, high] = [-Infinity, Infinity];
      for (const row of rows) {
        const rank = column.ranks[row];
        if (rank === lowRank) low = Math.max(low, values[row]);
        if (rank === highRank) high = Math.min(high, values[row]);
        if (rank < column.missingRank) sizes[Number(2 * rank > lowRank + highRank)]++;
      }
      const missing = missingPull === 0 ? largestChild(sizes) : Number(missingPull > 0 !== isFlipped);
      return { split: thresholdSplit(column.feature, low, high, missing), isFlipped };
    },
  };
}

function missingApart({ feature }: RankedColumn, knownPull: number, missingPull: number): Choice | undefined {
  if (missingPull === 0) return undefined;
  const isFlipped = knownPull > missingPull;
  return {
    gain: Math.max(knownPull, missingPull),
    make: () => ({ split: missingSplit(feature), isFlipped }),
  };
}

/** Each level goes the way it pulls. One that does not pull stays on the side where most of its rows are. */
export function chooseLevels(
  column: RankedColumn,
  { ranks, pulls, missingPull }: Pulls,
  { rows, leftCount }: ReducedProblem,
  total: number,
  floor: number,
): Choice | undefined {
  let gain = Math.max(0, missingPull);
  let rightward = 0;
  for (let i = 0; i < pulls.length; i++) {
    gain += Math.max(0, pulls[i]);
    rightward += Number(pulls[i] > 0);
  }
  if (gain <= floor) return undefined;
  if (rightward === 0 || rightward === pulls.length) {
    const missingAlone = missingApart(column, total - missingPull, missingPull);
    return missingAlone && missingAlone.gain > floor ? missingAlone : undefined;
  }
  const pullOfRank = new Map(Array.from(ranks, (rank, i) => [rank, pulls[i]]));
  return {
    gain,
    make() {
      const levels = new Map<number, { pull: number; lean: number; size: number }>();
      for (const [i, row] of rows.entries()) {
        const code = column.feature.values[row];
        const pull = Number.isNaN(code) ? missingPull : (pullOfRank.get(column.ranks[row]) ?? 0);
        const level = levels.get(code) ?? { pull, lean: 0, size: 0 };
        level.lean += i < leftCount ? -1 : 1;
        level.size++;
        levels.set(code, level);
      }
      const groups: number[][] = [[], []];
      const sizes = [0, 0];
      let missing: number | undefined;
      for (const [code, { pull, lean, size }] of levels) {
        const side = Number((pull || lean) > 0);
        sizes[side] += size;
        if (Number.isNaN(code)) missing = side;
        else groups[side].push(code);
      }
      const unseen = largestChild(sizes);
      return { split: categorySplit(column.feature, groups, missing ?? unseen, unseen), isFlipped: false };
    },
  };
}
