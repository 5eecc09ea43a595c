import type { Dataset } from "../../../table/dataset.ts";
import { depthLimit } from "../../core/options.ts";
import { stage } from "../../core/progress.ts";
import { type Fitter, tune } from "../../core/tuning/tuning.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext, Learner } from "../../learner.ts";
import { axisStep } from "../axis/axis-step.ts";
import { Optimiser } from "./optimiser.ts";
import { growStart, type Start } from "./start.ts";

export interface TaoOptions extends CommonOptions {
  penalty: number;
  passes: number;
  leaves: "constant" | "linear";
}

/** The share of the progress bar that growing the start takes. */
const STARTING = 0.4;

export async function growTao(
  data: Dataset,
  first: Learner,
  options: TaoOptions,
  context: FitContext,
): Promise<Grown> {
  const grown = await improve(data, first, options, context);
  const { label, exact } = first;
  if (!exact || depthLimit(options.maxDepth) <= exact.depth) return grown;
  const warnings = [`TAO adds no splits, and ${label}'s tree has depth ${exact.depth} at most.`];
  return { ...grown, report: { ...grown.report, warnings } };
}

function improve(data: Dataset, first: Learner, options: TaoOptions, context: FitContext): Promise<Grown> {
  const { maxDepth, penalty, passes, seed } = options;
  const deepest = depthLimit(maxDepth);
  const fitterFor = (rows: Dataset): Fitter<{ penalty: number }> => {
    const optimiser = new Optimiser(rows, [axisStep(rows)], options);
    let start: Start | undefined;
    return async ({ penalty }, part) => {
      start ??= await growStart(first, rows, deepest, options, stage(part, 0, STARTING));
      return optimiser.optimise(start(deepest, penalty), penalty, passes, stage(part, STARTING, 1));
    };
  };
  if (maxDepth !== "auto") return fitterFor(data)({ penalty }, context);

  // The penalty alone decides the size, as in cost-complexity pruning. An error cannot be split, but a variance can.
  const [middle, least] = data.target.task === "classification" ? [1.8, 0.5] : [0.5, 1e-5];
  const values = [...penaltyGrid(data.rows, middle, least, 1.7), 0];
  const grids = [{ name: "penalty", values, patience: 3 } as const];
  return tune(data, fitterFor, { initial: { penalty: middle }, grids, enoughHeldOut: 6000, seed }, context);
}

/** Penalties from more than the rows could ever repay down to `least`, in steps of `ratio` through `middle`. */
export function penaltyGrid(rowCount: number, middle: number, least: number, ratio: number): number[] {
  const penalties: number[] = [];
  for (let power = Math.max(0, Math.ceil(Math.log(rowCount / middle) / Math.log(ratio))); ; power--) {
    const penalty = Number((middle * ratio ** power).toPrecision(2));
    if (penalty < least) return penalties;
    penalties.push(penalty);
  }
}
