import { type Feature, levelsOf } from "../../../table/dataset.ts";
import { midpoint } from "../../../tree/threshold.ts";
import type { CategorySplit, MissingSplit, Split, ThresholdSplit } from "../../../tree/tree.ts";
import { firstIndexWhere } from "../bisect.ts";

/** Stands for a child that no training row at the node has chosen, until `withDefaults` does. */
export const UNDECIDED = -1;

/** Whether a threshold can separate two values. Thresholds are finite, so none lies below the least double. */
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
  unseen = UNDECIDED,
): CategorySplit {
  const levels = levelsOf(feature);
  const named = groups.map((codes) => codes.toSorted((a, b) => a - b).map((code) => levels[code]));
  return { kind: "category", column: feature.schema.name, groups: named, missing, unseen };
}

export function missingSplit(feature: Feature): MissingSplit {
  return { kind: "missing", column: feature.schema.name };
}

/** What training never saw follows the most rows, by the user's weights. `sizes` has those for each child. */
export function withDefaults(split: Split, sizes: ArrayLike<number>): Split {
  if (!("missing" in split)) return split;
  const largest = largestChild(sizes);
  const missing = split.missing === UNDECIDED ? largest : split.missing;
  return split.kind === "category" ? { ...split, missing, unseen: largest } : { ...split, missing };
}

/** Ties go to the last, as in scikit-learn and J48. */
export function largestChild(sizes: ArrayLike<number>): number {
  let largest = 0;
  for (let child = 1; child < sizes.length; child++)
    if (sizes[child] >= sizes[largest] * (1 - 1e-9)) largest = child;
  return largest;
}

/** How many of the rows, sorted by value with missing ones last, have a value. */
export function countKnown(values: Float64Array, order: Int32Array): number {
  let known = order.length;
  while (known > 0 && Number.isNaN(values[order[known - 1]])) known--;
  return known;
}

/** Where the run of equal values that includes position `from` ends, or `limit` if that is sooner. */
export function endOfRun(values: Float64Array, order: Int32Array, from: number, limit: number): number {
  const value = values[order[from]];
  let step = 1;
  while (from + step < limit && values[order[from + step]] === value) step *= 2;
  const start = from + (step >> 1) + 1;
  const length = Math.min(from + step, limit) - start;
  return start + firstIndexWhere(length, (offset) => values[order[start + offset]] !== value);
}
