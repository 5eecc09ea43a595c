import { gather } from "../../../table/dataset.ts";
import { argsort } from "../../../table/orders.ts";
import { sizeOf } from "../../core/growth/partitioner.ts";
import {
  canCut,
  countKnown,
  largestChild,
  missingSplit,
  thresholdSplit,
} from "../../core/splitters/splits.ts";
import type { LeafSizes } from "../leaf-sizes.ts";
import { type Proposal, type ReducedProblem, ROUNDING } from "../reduced-problem.ts";
import type { Choice } from "./column-choices.ts";
import type { RankedColumn } from "./ranks.ts";
import type { RankWeights } from "./signed-weights.ts";

/**
 * As `chooseThreshold`, among the cuts that leave every leaf enough rows. All the node's rows count
 * towards that, and not only the care points, so it is the slower of the two.
 */
export function chooseLimitedThreshold(
  { feature, rowWeights, ranks: rankOf }: RankedColumn,
  { ranks, weights, missingWeight }: RankWeights,
  { rows, leafSizes }: ReducedProblem & { leafSizes: LeafSizes },
  total: number,
  floor: number,
): Choice | undefined {
  const { values } = feature;
  const order = argsort(gather(values, rows)).map((position) => rows[position]);
  const known = countKnown(values, order);
  const hasMissing = known < order.length;
  let best: Choice | undefined;

  /** `low` is the node's side for the values below the cut, and `missing` the split's child for missing ones. */
  const sweep = (low: number, missing: number): void => {
    leafSizes.count(order, (position) => low ^ (position < known ? 1 : missing));
    const missingGain = (low ^ missing) * missingWeight;
    for (let cut = 1, next = 0, below = 0; cut <= known; cut++) {
      const [row, above] = [order[cut - 1], order[cut]];
      leafSizes.move(row, low);
      if (ranks[next] === rankOf[row]) below += weights[next++];
      const gain = (low ? below : total - missingWeight - below) + missingGain;
      if (!leafSizes.areEnough || gain <= (best ? best.gain + ROUNDING : floor)) continue;
      if (cut < known && !canCut(values[row], values[above])) continue;
      const make = (): Proposal => {
        const sizes = [order.subarray(0, cut), order.subarray(cut)].map((rows) =>
          sizeOf({ rows }, rowWeights),
        );
        const child = hasMissing ? missing : largestChild(sizes);
        const split =
          cut < known ? thresholdSplit(feature, values[row], values[above], child) : missingSplit(feature);
        return { split, isFlipped: low === 1 };
      };
      best = { gain, make };
    }
  };

  for (const low of [0, 1]) for (const missing of hasMissing ? [0, 1] : [0]) sweep(low, missing);
  return best;
}
