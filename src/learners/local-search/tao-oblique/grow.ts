import { seededRandom } from "../../../core/random.ts";
import type { Dataset } from "../../../table/dataset.ts";
import { Design } from "../../core/linear/design.ts";
import type { Node } from "../../core/node.ts";
import { depthLimit } from "../../core/options.ts";
import { stage } from "../../core/progress.ts";
import { type ParameterGrid, type Tuning, tune } from "../../core/tuning/tuning.ts";
import type { Grown } from "../../define.ts";
import type { FitContext, Learner } from "../../learner.ts";
import { axisStep } from "../axis/axis-step.ts";
import { penaltyGrid, type TaoOptions } from "../tao/grow.ts";
import { type Optimised, Optimiser } from "../tao/optimiser.ts";
import { growStart, type Start } from "../tao/start.ts";
import { hyperplaneStep } from "./hyperplane.ts";
import { growHyperplanes, randomDivider, targetDivider } from "./starts.ts";

interface ObliqueParameters {
  maxDepth: number;
  penalty: number;
  /** `LEARNER_START`, `GREEDY_START`, or a greater number for a random one. */
  start: number;
}

type ObliqueFitter = (parameters: ObliqueParameters, context: FitContext) => Promise<Optimised>;

const LEARNER_START = 0;
const GREEDY_START = 1;
/** A deeper tree of hyperplanes would take much memory, and have more weights than rows to learn them from. */
const DEEPEST_START = 14;
const DEPTHS = [1, 2, 3, 4, 6, 8, 11, DEEPEST_START];

export async function growObliqueTao(
  data: Dataset,
  first: Learner,
  options: TaoOptions & { restarts: number },
  context: FitContext,
): Promise<Grown> {
  const { maxDepth, penalty, passes, restarts, seed, maxLeaves, minLeaf } = options;
  const fitterFor = (rows: Dataset): ObliqueFitter => {
    const design = new Design(rows.features, rows.rows);
    const steps = [hyperplaneStep(design), axisStep(rows)];
    const optimiser = new Optimiser(rows, steps, options, design);
    let given: Start | undefined;
    const startOf = async (parameters: ObliqueParameters, signal?: AbortSignal): Promise<Node> => {
      if (parameters.start === LEARNER_START) {
        const deepest = maxDepth === "auto" ? DEEPEST_START : parameters.maxDepth;
        given ??= await growStart(first, rows, deepest, options, { signal, loadModel: context.loadModel });
        return given(parameters.maxDepth, parameters.penalty);
      }
      const random = seededRandom(seed + parameters.start);
      const divide =
        parameters.start === GREEDY_START
          ? targetDivider(rows, design, random)
          : randomDivider(design, random);
      const depth = Math.min(parameters.maxDepth, DEEPEST_START, maxLeaves - 1);
      return growHyperplanes(rows, { maxDepth: depth, maxLeaves: Infinity, minLeaf }, divide, { signal });
    };
    return async (parameters, context) =>
      optimiser.optimise(await startOf(parameters, context.signal), parameters.penalty, passes, context);
  };

  if (maxDepth === "auto") {
    const grown = await tune(data, fitterFor, tuningFor(data, seed), context);
    const { start: _, ...chosen } = grown.report?.chosen ?? {};
    return { ...grown, report: { ...grown.report, chosen } };
  }
  const fitter = fitterFor(data);
  const fits: Optimised[] = [];
  const starts = 2 + restarts;
  for (let start = 0; start < starts; start++) {
    const part = stage(context, start / starts, (start + 1) / starts);
    fits.push(await fitter({ maxDepth: depthLimit(maxDepth), penalty, start }, part));
  }
  const objectiveOf = ({ report }: Optimised): number => report.objectiveByPass.at(-1) ?? Infinity;
  return fits.reduce((best, next) => (objectiveOf(next) < objectiveOf(best) ? next : best));
}

function tuningFor({ rows, target }: Dataset, seed: number): Tuning<ObliqueParameters> {
  const [middle, least] = target.task === "classification" ? [0.5, 0.01] : [0.1, 1e-4];
  const depths: ParameterGrid<ObliqueParameters> = { name: "maxDepth", values: DEPTHS, patience: 1 };
  const grids: ParameterGrid<ObliqueParameters>[] = [
    depths,
    { name: "start", values: [LEARNER_START, GREEDY_START], patience: 1 },
    { name: "penalty", values: penaltyGrid(rows, middle, least, 3), patience: 1 },
    depths,
  ];
  return { initial: { maxDepth: 4, penalty: middle, start: GREEDY_START }, grids, enoughHeldOut: 1000, seed };
}
