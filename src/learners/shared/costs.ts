import type { ClassTarget } from "../../table/dataset.ts";

/** The costs in units of the least, so that whole ratios add up exactly. Equal costs are the same as none. */
export function costRatios({ costs = [] }: ClassTarget): number[] | undefined {
  const least = Math.min(...costs);
  return costs.some((cost) => cost > least) ? costs.map((cost) => cost / least) : undefined;
}

/** What a row of each class weighs when the mean row weighs 1, so that a penalty in errors keeps its scale. */
export function costWeights(target: ClassTarget): number[] {
  const ratios = costRatios(target);
  if (!ratios) return target.classes.map(() => 1);
  const mean = target.labels.reduce((sum, label) => sum + ratios[label], 0) / target.labels.length;
  return ratios.map((ratio) => ratio / mean);
}
