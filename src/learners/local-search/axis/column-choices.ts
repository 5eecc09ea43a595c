import { splitOfTest } from "../../core/splitters/column-test.ts";
import { largestChild, missingSplit, thresholdSplit } from "../../core/splitters/splits.ts";
import { type Proposal, type ReducedProblem, ROUNDING } from "../reduced-problem.ts";
import type { RankedColumn } from "./ranks.ts";
import type { RankWeights } from "./signed-weights.ts";

/** A way to split one column, with the summed signed weights of the care points that it sends right. */
export interface Choice {
  gain: number;
  make(): Proposal;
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
  let bar = floor;
  let cut = -1;
  let isFlipped = false;
  for (let i = 1, below = 0; i < weights.length; i++) {
    below += weights[i - 1];
    const here = Math.max(knownWeight - below, below) + missingGain;
    if (here <= bar) continue;
    gain = here;
    bar = here + ROUNDING;
    cut = i;
    isFlipped = below > knownWeight - below + ROUNDING;
  }
  const missingAlone = missingApart(column, knownWeight, missingWeight);
  if (missingAlone && missingAlone.gain > bar) return missingAlone;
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
        if (rank < column.missingRank)
          sizes[Number(2 * rank > lowRank + highRank)] += column.rowWeights?.[row] ?? 1;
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
      const { feature, rowWeights } = column;
      const { values } = feature;
      const leans = new Map<number, number>();
      for (const [i, row] of rows.entries())
        leans.set(
          values[row],
          (leans.get(values[row]) ?? 0) + (i < leftCount ? -1 : 1) * (rowWeights?.[row] ?? 1),
        );
      const goesLeft = (row: number): boolean => {
        const weight = Number.isNaN(values[row]) ? missingWeight : weightOfRank.get(column.ranks[row]);
        return (weight || (leans.get(values[row]) ?? 0)) <= 0;
      };
      return { split: splitOfTest({ feature, goesLeft }, rows, rowWeights), isFlipped: false };
    },
  };
}
