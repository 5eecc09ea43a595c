import type { ClassTarget } from "../../table/dataset.ts";
import type { Tally } from "../../tree/tree.ts";

/** What a row of each class weighs: its cost, scaled so that the weights add up to the rows (Ting 2002). */
export function instanceWeights({ labels, classes, costs }: ClassTarget): number[] {
  // In a plain array these stay integers, which keeps V8 to integer arithmetic in the loops that read them.
  if (!costs) return classes.map(() => 1);
  const most = Math.max(...costs);
  const counts = new Int32Array(classes.length);
  for (let row = 0; row < labels.length; row++) counts[labels[row]]++;
  const total = costs.reduce((sum, cost, label) => sum + (cost / most) * counts[label], 0);
  return costs.map((cost, label) => (counts[label] > 0 ? ((cost / most) * labels.length) / total : 0));
}

/** The costs in units of the least, so that whole ratios add up exactly. Equal costs are the same as none. */
export function costRatios({ costs = [] }: ClassTarget): number[] | undefined {
  const least = Math.min(...costs);
  return costs.some((cost) => cost > least) ? costs.map((cost) => cost / least) : undefined;
}

/** The weight outside the heaviest class, which a leaf with these counts gets wrong. */
export function leafErrors(tally: Tally, weights: readonly number[]): number {
  return totalWeight(tally, weights) - majorityWeight(tally, weights);
}

export function majorityWeight(tally: Tally, weights: readonly number[]): number {
  return tally.reduce((most, [label, rows]) => Math.max(most, rows * weights[label]), 0);
}

export function totalWeight(tally: Tally, weights: readonly number[]): number {
  return tally.reduce((sum, [label, rows]) => sum + rows * weights[label], 0);
}
