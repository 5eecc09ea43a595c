import { type Feature, levelsOf } from "../../table/dataset.ts";
import { midpoint } from "../../tree/threshold.ts";
import type { CategorySplit, MissingSplit, ThresholdSplit } from "../../tree/tree.ts";

/** Whether a threshold can part two values. Thresholds are finite, so none lies below the least double. */
export function canCut(low: number, high: number): boolean {
  return low < high && high > -Number.MAX_VALUE;
}

/** Cuts midway between two neighbouring values. */
export function thresholdSplit(feature: Feature, low: number, high: number, missing: number): ThresholdSplit {
  return { kind: "threshold", column: feature.schema.name, threshold: midpoint(low, high), missing };
}

/** Child `i` takes the levels whose codes are in `groups[i]`. */
export function categorySplit(
  feature: Feature,
  groups: readonly (readonly number[])[],
  missing: number,
  unseen: number,
): CategorySplit {
  const levels = levelsOf(feature);
  const named = groups.map((codes) => codes.toSorted((a, b) => a - b).map((code) => levels[code]));
  return { kind: "category", column: feature.schema.name, groups: named, missing, unseen };
}

export function missingSplit(feature: Feature): MissingSplit {
  return { kind: "missing", column: feature.schema.name };
}

/** The child that takes what training never saw. Ties go to the last, as in scikit-learn and J48. */
export function largestChild(sizes: ArrayLike<number>): number {
  let largest = 0;
  for (let child = 1; child < sizes.length; child++) if (sizes[child] >= sizes[largest]) largest = child;
  return largest;
}

/** How many of the rows, sorted by value with missing ones last, have a value. */
export function countKnown(values: Float64Array, order: Int32Array): number {
  let known = order.length;
  while (known > 0 && Number.isNaN(values[order[known - 1]])) known--;
  return known;
}
