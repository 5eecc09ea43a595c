import { Pacer } from "../../core/pacer.ts";
import { scorePredictions } from "../../evaluate/score.ts";
import { type Scorecard, scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import { fitEnsemble } from "../../learners/ensemble.ts";
import { findLearner } from "../../learners/registry.ts";
import { type CrossValidation, type Plan, planCrossValidation } from "../../study/cross-validation.ts";
import type { Prepared, Problem } from "../../study/problem.ts";
import { presort, runTrial } from "../../study/trial.ts";
import type { Dataset } from "../../table/dataset.ts";
import { splitData } from "../../table/folds.ts";
import { ensembleValues } from "../../tree/ensemble.ts";
import type { FitRequest } from "../queries/fitting.ts";
import type { QueryContext } from "../workers/query.ts";

export interface FoldRequest extends FitRequest {
  /** Counts on from 0 through all the repeats. */
  fold: number;
}

export interface FoldResult {
  test: Scorecard;
  trainScore: number;
}

export function planFolds(context: QueryContext, problem: Problem): Plan {
  return crossValidationOf(context, problem).plan;
}

export async function scoreFold(context: QueryContext, request: FoldRequest): Promise<FoldResult> {
  const { train, test } = await foldData(context, request);
  const learner = request.learner === BASELINE.id ? BASELINE : findLearner(request.learner);
  const { tree, trainScore } = await runTrial(learner, { train }, request.options, context);
  return { test: scorecard(tree, test), trainScore };
}

/** One fold's test score for an ensemble of each size. */
export async function scoreEnsembles(
  context: QueryContext,
  request: FoldRequest & { sizes: number[] },
): Promise<number[]> {
  const { learner, fold, sizes } = request;
  // With one seed, every fold's first tree would be dealt the same columns, lucky or not.
  const options = { ...request.options, seed: request.options.seed + fold };
  const { train, test } = await foldData(context, request);
  const ensemble = await fitEnsemble(
    findLearner(learner),
    train,
    options,
    { trees: Math.max(...sizes) },
    context,
  );
  const classes = train.target.task === "classification" ? train.target.classes : [];
  const pacer = new Pacer(context.signal);
  const scores: number[] = [];
  for (const size of sizes) {
    scores.push(scorePredictions(ensembleValues(ensemble, test.features, test.rows, size), test, classes));
    if (pacer.due) await pacer.pause();
  }
  return scores;
}

async function foldData(
  context: QueryContext,
  { problem, fold }: FoldRequest,
): Promise<{ train: Dataset; test: Dataset }> {
  const { data, partitions } = crossValidationOf(context, problem);
  await presort(data, context.signal);
  return splitData(data, partitions[fold]);
}

const planned = new WeakMap<Prepared, CrossValidation>();

function crossValidationOf({ prepare }: QueryContext, problem: Problem): CrossValidation {
  const prepared = prepare(problem);
  let validation = planned.get(prepared);
  if (!validation) {
    const { data } = prepared;
    // The folds sort their own copies of the features. If a later hold-out could borrow that sort, its time would flatter.
    const features = data.features.map((feature) => ({ ...feature }));
    validation = planCrossValidation({ ...data, features }, problem.seed);
    planned.set(prepared, validation);
  }
  return validation;
}
