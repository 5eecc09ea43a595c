import type { ClassTarget } from "../../table/dataset.ts";

/** Each class's cost as a share of the dearest's, or nothing where all cost the same. */
export function relativeCosts({ costs = [] }: ClassTarget): number[] | undefined {
  const dearest = Math.max(...costs);
  // A ratio that underflowed to 0 would leave a node of that class with no weight at all.
  const ratios = costs.map((cost) => Math.max(cost / dearest, Number.EPSILON));
  return ratios.some((ratio) => ratio < 1) ? ratios : undefined;
}
