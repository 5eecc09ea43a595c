import { Pacer } from "../../../core/pacer.ts";
import { type Random, seededRandom } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import { allRows, type ClassTarget, type Dataset } from "../../../table/dataset.ts";
import { someRows } from "../../../table/sample.ts";
import { onSample } from "../../core/constraints.ts";
import { errorUnit } from "../../core/error-unit.ts";
import { growGreedily } from "../../core/growth/builders.ts";
import { preorder } from "../../core/node.ts";
import { depthLimit } from "../../core/options.ts";
import { tune } from "../../core/tuning/tuning.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { axisStep } from "../axis/axis-step.ts";
import type { NodeStep } from "../reduced-problem.ts";
import { LocalSearch, type Meter } from "./local-search.ts";
import { Restarts } from "./restarts.ts";
import { copyOf, type Subtree } from "./subtree.ts";

export interface Options extends CommonOptions {
  penalty: number;
  effort: number;
}

/** A further way to propose a fork's split. */
export type StepFor = (data: Dataset, random: Random, meter: Meter) => NodeStep;

interface Settings extends Options {
  maxDepth: number;
  stepFor?: StepFor;
}

/** The search recurses, and a tree this deep has long since fitted every row. */
const DEEPEST = 64;
const DEPTHS = [1, 2, 3, 4, 5, 6, 8, 12, 16];
const PENALTIES = [16, 8, 4, 2, 1, 0];
/** The share of the effort that each of `auto`'s trials gets. */
const TRIAL_EFFORT = 0.1;
/** Restarts run on a sample of this many rows, and only their best tree is then improved on all. */
const MOST_RESTARTED_ROWS = 20_000;
/** The budget counts the errors that are left as within these bounds. */
const [FEWEST_ERRORS, MOST_ERRORS] = [20, 3000];
const LEAST_ERROR_RATE = 0.025;

/** Optimal classification trees (Bertsimas and Dunn 2017), by local search and not by their integer program. */
export function grow(
  data: Dataset<ClassTarget>,
  options: Options,
  context: FitContext,
  stepFor?: StepFor,
): Promise<Grown> {
  const { maxDepth, effort, seed } = options;
  const settings = { ...options, maxDepth: Math.min(depthLimit(maxDepth), DEEPEST), stepFor };
  if (maxDepth !== "auto") return fit(data, settings, context);
  const depths = { name: "maxDepth", values: DEPTHS, patience: 1 } as const;
  const grids = [depths, { name: "penalty", values: PENALTIES, patience: 1 } as const, depths];
  return tune(
    data,
    (rows) => (chosen: { maxDepth: number; penalty: number }, part) =>
      fit(rows, { ...settings, ...chosen, effort: rows === data ? effort : TRIAL_EFFORT * effort }, part),
    { initial: { maxDepth: 3, penalty: 2 }, grids, enoughHeldOut: 1000, seed },
    context,
  );
}

async function fit(data: Dataset<ClassTarget>, settings: Settings, context: FitContext): Promise<Grown> {
  const root = await search(data, settings, seededRandom(settings.seed), context);
  context.onProgress?.({ done: 1 });
  return { root };
}

/** The first start is CART's tree, so the result is never worse than that. */
async function search(
  data: Dataset<ClassTarget>,
  settings: Settings,
  random: Random,
  context: FitContext,
): Promise<Subtree> {
  const { maxDepth, maxLeaves, penalty, effort, stepFor } = settings;
  const { signal, onProgress } = context;
  const meter = { work: 0 };
  const unit = errorUnit(data.target);
  const steps = [axisStep(data), ...(stepFor ? [stepFor(data, random, meter)] : [])];
  const local = new LocalSearch(data, steps, settings, meter, new Pacer(signal));
  const whole = { rows: allRows(data.rows), levels: maxDepth, leaves: maxLeaves };
  const greedy = await growGreedily(data, settings, {}, { signal });
  // Without a split to vary, or a second level, there is nothing that a restart could find.
  if (!greedy.split || (maxDepth === 1 && !stepFor)) return local.settle(copyOf(greedy), whole);

  if (data.rows > MOST_RESTARTED_ROWS) {
    const share = MOST_RESTARTED_ROWS / data.rows;
    const scaled = { ...settings, ...onSample(settings, share), penalty: penalty * share };
    const sampled = await search(someRows(data, MOST_RESTARTED_ROWS, random), scaled, random, context);
    const found = await local.settle(copyOf(sampled), whole);
    // The sample's search began from its own greedy tree, so that of all the rows is seldom needed.
    const greedyCost = sum(preorder(greedy).map(({ split, stats }) => (split ? penalty * unit : stats.loss)));
    return found.cost <= greedyCost ? found : local.settle(copyOf(greedy), whole);
  }
  let best = await local.settle(copyOf(greedy), whole);
  const restarts = new Restarts(data, local, random);
  // A tree with few errors has little left to gain.
  const budget = (): number =>
    1000 * effort * Math.min(Math.max(best.cost, FEWEST_ERRORS, LEAST_ERROR_RATE * data.rows), MOST_ERRORS);
  for (let reported = 0; meter.work < budget(); ) {
    best = await restarts.upset(best, whole);
    const done = Math.min(Math.floor((100 * meter.work) / budget()) / 100, 1);
    if (done > reported) onProgress?.({ done });
    reported = done;
  }
  return best;
}
