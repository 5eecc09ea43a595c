import type { Dataset, Target } from "../../../table/dataset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import type { Grown } from "../../define.ts";
import type { FitContext, MaxDepth } from "../../learner.ts";
import { depthLimit } from "../options.ts";
import { type Fitter, tune } from "./tuning.ts";

const DEPTHS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24];

export type GrowToDepth<T extends Target> = (
  data: Dataset<T>,
  depth: number,
  context: FitContext,
) => Promise<Grown>;

/**
 * Runs a learner that only knows numeric depths. `none` reaches it as Infinity. `auto` tries `depths`, which
 * must ascend, by cross-validation, takes the shallowest with the least loss, and reports it as `chosen.maxDepth`.
 */
export async function growAtDepth<T extends Target>(
  data: Dataset<T>,
  { maxDepth, seed, depths = DEPTHS }: { maxDepth: MaxDepth; seed: number; depths?: readonly number[] },
  context: FitContext,
  grow: GrowToDepth<T>,
): Promise<Grown> {
  if (maxDepth !== "auto") return grow(data, depthLimit(maxDepth), context);

  const fitterFor = (rows: Dataset<T>): Fitter<{ maxDepth: number }> => {
    let fullyGrown: Grown | undefined;
    return async ({ maxDepth }, part) => {
      if (fullyGrown) return fullyGrown;
      const grown = await grow(rows, maxDepth, part);
      // Pruning can cut a tree short of a limit that still held it back, but seldom by this much.
      const position = depths.indexOf(maxDepth);
      if (position >= 3 && !reaches(grown.root, depths[position - 2])) fullyGrown = grown;
      return grown;
    };
  };
  const grids = [{ name: "maxDepth", values: depths } as const];
  return tune(data, fitterFor, { initial: { maxDepth: depths[0] }, grids, seed }, context);
}

function reaches({ children = [] }: Draft, depth: number): boolean {
  return depth === 0 || children.some((child) => reaches(child, depth - 1));
}
