import { InputError } from "../../core/input-error.ts";
import type { ClassTarget, Dataset, Target } from "../../table/dataset.ts";
import { type GrowToDepth, growAtDepth } from "../core/tuning/auto-depth.ts";
import type { CommonOptions, Grown } from "../define.ts";
import type { FitContext } from "../learner.ts";
import { FITTING_EFFORT, VOTING_EFFORT } from "./effort.ts";
import { INPUT_NAMES } from "./format.ts";
import { growGuided } from "./grow.ts";
import { type SplitModel, whyOutdated } from "./model.ts";
import { networkGuide } from "./network.ts";
import { growByPaper } from "./paper/grow.ts";
import { isPaperModel } from "./paper/network.ts";
import { tame } from "./wild-values.ts";

/** Each depth tried costs five fits, and the network stops by itself where more depth does not help. */
const AUTO_DEPTHS = [1, 2, 3, 4, 6, 8, 12];
/** The paper's network sees 256 rows, and was tested to depth 4. */
const PAPER_DEPTHS = [1, 2, 3, 4];

export async function grow(
  given: Dataset,
  { maxDepth, seed, maxLeaves, minLeaf }: CommonOptions,
  context: FitContext,
): Promise<Grown> {
  if (!context.loadModel) throw new Error("MetaTree needs `loadModel` in its context.");
  const model = await context.loadModel();
  const isPaper = isPaperModel(model);
  if (!isPaper) checkInputs(model);
  if (isPaper && (given.bounded || given.target.task === "regression")) {
    const lack = given.bounded
      ? "cannot keep to a direction. For one"
      : "predicts classes only. For a numeric target";
    throw new InputError(`"${model.name}" ${lack}, use the model that comes with Copse.`);
  }
  const { data, warning } = tame(given);
  const effort = context.voting ? VOTING_EFFORT : FITTING_EFFORT;
  // A tree has more leaves than levels.
  const deepest = maxLeaves - 1;
  const depths = (isPaper ? PAPER_DEPTHS : AUTO_DEPTHS).filter((depth) => depth <= Math.max(deepest, 1));
  const growTo: GrowToDepth<Target> = async (rows, depth, stage) => {
    const growth = { depth: Math.min(depth, deepest), seed, maxLeaves, minLeaf };
    if (isPaper) return growByPaper(rows as Dataset<ClassTarget>, growth, model, stage);
    return {
      root: await growGuided(rows, { ...growth, effort }, networkGuide(model), stage),
      report: { model: model.name, ...(warning && { warnings: [warning] }) },
    };
  };
  return growAtDepth(data, { maxDepth, seed, depths }, context, growTo);
}

function checkInputs(model: SplitModel): void {
  const { name, inputNames } = model;
  if (INPUT_NAMES.every((input) => inputNames.includes(input))) return;
  throw new InputError(
    whyOutdated(model) ??
      `"${name}" is not a MetaTree model: its inputs are ${inputNames.join(", ")}. Use a file that one of Copse's export scripts wrote.`,
  );
}
