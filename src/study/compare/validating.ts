import { Pacer } from "../../core/pacer.ts";
import { scorePredictions, scoreTree } from "../../evaluate/score.ts";
import { type Scorecard, scorecard } from "../../evaluate/scorecard.ts";
import type { FitContext } from "../../learners/learner.ts";
import { type Fold, splitData } from "../../table/folds.ts";
import { type Ensemble, ensembleValues } from "../../tree/ensemble.ts";
import type { Configuration } from "../problem/configuration.ts";
import type { Prepared } from "../problem/problem.ts";
import { type CrossValidation, type FoldPlan, planCrossValidation } from "./plan.ts";
import { type Sketch, sketchOf } from "./sketch.ts";
import { fitPredictor, presort } from "./trial.ts";

export interface FoldRequest extends Configuration {
  /** Counts on from 0 through all the repeats. */
  fold: number;
}

export interface FoldResult {
  test: Scorecard;
  trainScore: number;
  /** An ensemble has none. */
  sketch?: Sketch;
}

export function planFolds(prepared: Prepared): FoldPlan {
  return crossValidationOf(prepared).plan;
}

export async function scoreFold(
  prepared: Prepared,
  request: FoldRequest,
  context: FitContext,
): Promise<FoldResult> {
  const { train, test } = await foldData(prepared, request.fold, context);
  const tree = await fitPredictor(request, train, context);
  const { data, partitions } = crossValidationOf(prepared);
  return {
    test: scorecard(tree, test),
    trainScore: scoreTree(tree, train),
    sketch: "trees" in tree ? undefined : sketchOf(tree, data, partitions[request.fold].train),
  };
}

/** One fold's test score for an ensemble of each size. */
export async function scoreEnsembles(
  prepared: Prepared,
  request: FoldRequest & { sizes: number[] },
  context: FitContext,
): Promise<number[]> {
  const { fold, sizes } = request;
  // With one seed, every fold's first tree would be dealt the same columns, lucky or not.
  const options = { ...request.options, seed: request.options.seed + fold };
  const { train, test } = await foldData(prepared, fold, context);
  const sampling = { trees: Math.max(...sizes) };
  const ensemble = (await fitPredictor({ ...request, options, sampling }, train, context)) as Ensemble;
  const pacer = new Pacer(context.signal);
  const scores: number[] = [];
  for (const size of sizes) {
    scores.push(
      scorePredictions(ensembleValues(ensemble, test.features, test.rows, size), test, ensemble.classes),
    );
    if (pacer.due) await pacer.pause();
  }
  return scores;
}

async function foldData(prepared: Prepared, fold: number, { signal }: FitContext): Promise<Fold> {
  const { data, partitions } = crossValidationOf(prepared);
  await presort(data, signal);
  return splitData(data, partitions[fold]);
}

const planned = new WeakMap<Prepared, CrossValidation>();

function crossValidationOf(prepared: Prepared): CrossValidation {
  let validation = planned.get(prepared);
  if (!validation) {
    const { data, problem } = prepared;
    // The folds sort copies of the features, so that a later fit still pays for, and times, its own sort.
    const features = data.features.map((feature) => ({ ...feature }));
    validation = planCrossValidation({ ...data, features }, problem.seed);
    planned.set(prepared, validation);
  }
  return validation;
}
