import type { Split } from "../../../tree/tree.ts";
import { categorySplit, largestChild, missingSplit, thresholdSplit } from "../../core/splits.ts";
import type { ReducedProblem } from "../reduced-problem.ts";
import type { RankedColumn } from "./ranks.ts";
import type { RankWeights } from "./signed-weights.ts";

/** A way to part one column, with the summed signed weights of the care points that it sends right. */
export interface Choice {
  gain: number;
  make(): { split: Split; isFlipped: boolean };
}

/** The best cut, if it gains more than `floor`. `total` sums the signed weights of all the care points. */
export function chooseThreshold(
  column: RankedColumn,
  { ranks, weights, missingWeight }: RankWeights,
  { rows }: ReducedProblem,
  total: number,
  floor: number,
): Choice | undefined {
  const knownWeight = total - missingWeight;
  const missingGain = Math.max(0, missingWeight);
  let gain = floor;
  let cut = -1;
  let isFlipped = false;
  for (let i = 1, below = 0; i < weights.length; i++) {
    below += weights[i - 1];
    const here = Math.max(knownWeight - below, below) + missingGain;
    if (here <= gain) continue;
    gain = here;
    cut = i;
    isFlipped = below > knownWeight - below;
  }
  const missingAlone = missingApart(column, knownWeight, missingWeight);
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
      const missing = missingWeight === 0 ? largestChild(sizes) : Number(missingWeight > 0 !== isFlipped);
      return { split: thresholdSplit(column.feature, low, high, missing), isFlipped };
    },
  };
}

function missingApart(
  { feature }: RankedColumn,
  knownWeight: number,
  missingWeight: number,
): Choice | undefined {
  if (missingWeight === 0) return undefined;
  const isFlipped = knownWeight > missingWeight;
  return {
    gain: Math.max(knownWeight, missingWeight),
    make: () => ({ split: missingSplit(feature), isFlipped }),
  };
}

/** Each level goes by the sign of its weight. At zero it stays on the side where most of its rows are. */
export function chooseLevels(
  column: RankedColumn,
  { ranks, weights, missingWeight }: RankWeights,
  { rows, leftCount }: ReducedProblem,
  total: number,
  floor: number,
): Choice | undefined {
  let gain = Math.max(0, missingWeight);
  let rightward = 0;
  for (let i = 0; i < weights.length; i++) {
    gain += Math.max(0, weights[i]);
    rightward += Number(weights[i] > 0);
  }
  if (gain <= floor) return undefined;
  if (rightward === 0 || rightward === weights.length) {
    const missingAlone = missingApart(column, total - missingWeight, missingWeight);
    return missingAlone && missingAlone.gain > floor ? missingAlone : undefined;
  }
  const weightOfRank = new Map(Array.from(ranks, (rank, i) => [rank, weights[i]]));
  return {
    gain,
    make() {
      const levels = new Map<number, { weight: number; lean: number; size: number }>();
      for (const [i, row] of rows.entries()) {
        const code = column.feature.values[row];
        const weight = Number.isNaN(code) ? missingWeight : (weightOfRank.get(column.ranks[row]) ?? 0);
        const level = levels.get(code) ?? { weight, lean: 0, size: 0 };
        level.lean += i < leftCount ? -1 : 1;
        level.size++;
        levels.set(code, level);
      }
      const groups: number[][] = [[], []];
      const sizes = [0, 0];
      let missing: number | undefined;
      for (const [code, { weight, lean, size }] of levels) {
        const side = Number((weight || lean) > 0);
        sizes[side] += size;
        if (Number.isNaN(code)) missing = side;
        else groups[side].push(code);
      }
      const unseen = largestChild(sizes);
      return { split: categorySplit(column.feature, groups, missing ?? unseen, unseen), isFlipped: false };
    },
  };
}
