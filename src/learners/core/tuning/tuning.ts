import type { Dataset, Target } from "../../../table/dataset.ts";
import { assembleTree } from "../../../tree/assemble.ts";
import { meanRisks, predictValues } from "../../../tree/outputs.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { RELATIVE_TOLERANCE } from "../criteria/criterion.ts";
import { stage } from "../progress.ts";
import { isRanked } from "../weights.ts";
import { type ValidationFold, validationFolds } from "./validation.ts";

/** Fits one set of rows with any parameters, and keeps between fits what they share. */
export type Fitter<Parameters> = (parameters: Parameters, context: FitContext) => Promise<Grown>;

/** The values that one parameter may take, from the simplest tree's to the most complex. */
export interface ParameterGrid<Parameters> {
  name: keyof Parameters;
  values: readonly number[];
  /** How many values in a row may be worse than the best before a direction is given up. By default, all. */
  patience?: number;
}

export interface Tuning<Parameters> {
  initial: Parameters;
  grids: ParameterGrid<Parameters>[];
  /** Folds are added until this many rows have been held out. */
  enoughHeldOut?: number;
  seed: number;
}

const FOLDS = 5;
/** The share of the progress bar that choosing takes, before the final fit. */
const CHOOSING = 0.9;

/** Chooses parameters by cross-validation, one at a time, fits all the rows, and reports them as `chosen`. */
export async function tune<T extends Target, Parameters extends Record<keyof Parameters, number>>(
  data: Dataset<T>,
  fitterFor: (data: Dataset<T>) => Fitter<Parameters>,
  { initial, grids, enoughHeldOut, seed }: Tuning<Parameters>,
  context: FitContext,
): Promise<Grown> {
  const { folds, report } = validationFolds(data, { count: FOLDS, seed, enoughHeldOut });
  const opened: (ValidationFold<T> & { fitter: Fitter<Parameters> })[] = [];
  const losses = new Map<string, number>();
  const keyOf = (parameters: Parameters): string => Object.values(parameters).join();

  /** Goes fold by fold. A search that may stop early comes back to the folds, so for that they are kept. */
  const validate = async (batch: Parameters[], keepsFolds: boolean, part: FitContext): Promise<void> => {
    const fresh = batch.filter((parameters) => !losses.has(keyOf(parameters)));
    const step = 1 / (folds.length * fresh.length);
    for (const [index, open] of fresh.length > 0 ? folds.entries() : []) {
      const { train, test, lossOf } = opened[index] ?? open();
      const fitter = opened[index]?.fitter ?? fitterFor(train);
      if (keepsFolds) opened[index] = { train, test, lossOf, fitter };
      for (const [position, parameters] of fresh.entries()) {
        const from = (index * fresh.length + position) * step;
        const { root } = await fitter(parameters, stage(part, from, from + step));
        const tree = assembleTree(root, train, { learner: "", options: {} });
        const answers = isRanked(data.target)
          ? meanRisks([tree], test.features, test.rows, 1)
          : predictValues(tree, test.features, test.rows);
        const total = answers.reduce(
          (sum, value, row) => sum + lossOf(row, value),
          losses.get(keyOf(parameters)) ?? 0,
        );
        losses.set(keyOf(parameters), total);
      }
    }
  };
  const lossAt = async (parameters: Parameters): Promise<number> => {
    await validate([parameters], true, { signal: context.signal, loadModel: context.loadModel });
    return losses.get(keyOf(parameters)) ?? 0;
  };

  let best = initial;
  for (const [index, { name, values, patience = Infinity }] of grids.entries()) {
    const part = stage(context, (CHOOSING * index) / grids.length, (CHOOSING * (index + 1)) / grids.length);
    const at = (position: number): Parameters => ({ ...best, [name]: values[position] });
    if (patience === Infinity) await validate([...values.keys()].map(at), false, { ...part, explain: false });

    const start = values.indexOf(best[name]);
    let least = await lossAt(best);
    let tried = 0;
    for (const direction of [1, -1]) {
      for (let next = start + direction, misses = 0; next in values && misses < patience; next += direction) {
        const loss = await lossAt(at(next));
        misses++;
        // A tie goes to the simpler tree.
        const isTied = Math.abs(loss - least) <= RELATIVE_TOLERANCE * least;
        if (isTied ? direction < 0 : loss < least) [best, least, misses] = [at(next), loss, 0];
        if (patience < Infinity) part.onProgress?.({ done: ++tried / values.length });
      }
    }
  }
  const grown = await fitterFor(data)(best, stage(context, CHOOSING, 1));
  return { ...grown, report: { ...grown.report, chosen: best, ...report } };
}
