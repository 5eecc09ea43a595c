import {
  type ClassTarget,
  type Dataset,
  type Feature,
  isCategory,
  levelsOf,
} from "../../../table/dataset.ts";
import { allowsLeaf } from "../../core/constraints.ts";
import { largestChild } from "../../core/splitters/splits.ts";
import { growAtDepth } from "../../core/tuning/auto-depth.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { pessimisticEstimate } from "./error-estimate.ts";
import { absentLevels, type ColumnGain, inLevelOrder, splitOf } from "./gain.ts";
import { groupings } from "./grouping.ts";
import { growAndPrune, type Variant } from "./grow.ts";
import { EPSILON } from "./options.ts";

interface Options extends CommonOptions {
  confidence: number;
  minBranch: number;
  unpruned: boolean;
  raising: boolean;
}

/** J48 gives every level a branch. Past this many empty ones they share a single leaf, which predicts the same. */
const MOST_EMPTY_BRANCHES = 32;

/** C4.5 release 8, with the tolerances, ties and defaults of Weka's J48. */
export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  const { confidence, minBranch, unpruned, raising } = options;
  const hasLimits = options.maxLeaves < Infinity || !allowsLeaf(options, 1);
  const variant: Variant = {
    minBranch,
    spacing: 1e-5,
    cutBits: (choices) => Math.log2(choices),
    groupings: hasLimits ? (levels, most) => groupings(levels, options, most, minBranch) : undefined,
    // Each level that joins another pays the bits that name its branch.
    groupingBits: (levels, groups) => (levels - groups) * Math.log2(groups),
    choose(candidates, { features }) {
      const best = chooseByRatio(candidates, features);
      return best && splitOf(hasLimits ? best : withEmptyBranches(best));
    },
    isPure: ({ loss, unit }) => loss < EPSILON * unit,
    gains: (errors, { loss, unit }) => errors < loss - 1e-3 * unit,
    pruning: unpruned
      ? undefined
      : {
          estimate: pessimisticEstimate(confidence),
          pooledBelow: 0,
          raisable: ({ children = [] }) =>
            raising ? children[largestChild(children.map(({ stats }) => stats.weight))] : undefined,
        },
  };
  return growAtDepth(data, options, context, (rows, maxDepth, part) =>
    growAndPrune(rows, { ...options, maxDepth }, variant, part),
  );
}

/** The best gain ratio among the candidates whose gain is at least about average. */
function chooseByRatio(candidates: ColumnGain[], features: Feature[]): ColumnGain | undefined {
  const counted = features.every(hasManyLevels)
    ? candidates
    : candidates.filter(({ feature }) => !hasManyLevels(feature));
  if (counted.length === 0) return undefined;
  const averageGain = counted.reduce((sum, { gain }) => sum + gain, 0) / counted.length;
  let best: ColumnGain | undefined;
  for (const candidate of candidates) {
    if (candidate.gain >= averageGain - 1e-3 && candidate.ratio > (best?.ratio ?? 0) + EPSILON)
      best = candidate;
  }
  return best;
}

function withEmptyBranches(candidate: ColumnGain): ColumnGain {
  const { groups = [] } = candidate;
  const absent = absentLevels(candidate);
  if (absent.length > MOST_EMPTY_BRANCHES) return { ...candidate, groups: [...groups, absent] };
  return { ...candidate, groups: inLevelOrder([...groups, ...absent.map((code) => [code])]) };
}

/** Such a column gains a lot by naming rows, and would lift the average out of the others' reach. */
function hasManyLevels(feature: Feature): boolean {
  return isCategory(feature) && levelsOf(feature).length > 0.3 * feature.values.length - EPSILON;
}
