// The steps of a comparison that need the rows. In the page they run in a worker.

import { Pacer } from "../../core/pacer.ts";
import { remembered } from "../../core/remembered.ts";
import { takingTurns } from "../../core/turns.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { type Scorecard, scorecard } from "../../evaluate/scorecard.ts";
import type { FitContext } from "../../learners/learner.ts";
import { type Fold, splitData } from "../../table/folds.ts";
import type { Ensemble, Predictor } from "../../tree/ensemble.ts";
import { rowsFor } from "../inspect/saved-tree.ts";
import type { Configuration } from "../problem/configuration.ts";
import { loadRanking } from "../problem/costs.ts";
import type { Prepared } from "../problem/problem.ts";
import { type ForestScore, forestScore } from "./forest-score.ts";
import { type CrossValidation, type FoldPlan, planCrossValidation } from "./plan.ts";
import { type Sketch, sketchOf } from "./sketch.ts";
import { fitBaseline, fitPredictor, presort } from "./trial.ts";

/** Work on a problem's rows. Its request and result are plain data, so that it can run wherever the rows are. */
export type Job = (prepared: Prepared, request: never, context: never) => unknown;

/** What `compare` and the curves ask for. */
const JOBS = { planFolds, scoreFold, scoreEnsembles, scoreForest, scoreHeldOut, findOptimum };

/** Runs one of `Jobs` by name, on the problem that it was made for. */
export type Executor<Jobs extends Record<keyof Jobs, Job> = typeof JOBS> = <Name extends keyof Jobs>(
  name: Name,
  request: Parameters<Jobs[Name]>[1],
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;

/** All that a job with a `fold` needs, which for a large table is far less than its rows. Plain data. */
export interface FoldRows extends CrossValidation, Pick<Prepared, "problem"> {}

export function foldRowsOf(prepared: Prepared): FoldRows {
  return { ...crossValidationOf(prepared), problem: prepared.problem };
}

/** Runs the jobs in the caller's thread, one at a time, so that only one fold is ever in memory. */
export function directExecutor(rows: Prepared | FoldRows, context: FitContext): Executor {
  const inTurn = takingTurns();
  return ((name, request) =>
    inTurn(async () => {
      context.signal?.throwIfAborted();
      return (JOBS[name] as Job)(rows as Prepared, request as never, context as never);
    })) as Executor;
}

interface FoldRequest extends Configuration {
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
  // With one seed, every fold's first tree would be given the same columns, lucky or not.
  const options = { ...request.options, seed: request.options.seed + fold };
  const { train, test } = await foldData(prepared, fold, context);
  const sampling = { trees: Math.max(...sizes) };
  const ensemble = (await fitPredictor({ ...request, options, sampling }, train, context)) as Ensemble;
  const pacer = new Pacer(context.signal);
  const scores: number[] = [];
  for (const size of sizes) {
    const first = { ...ensemble, trees: ensemble.trees.slice(0, size) };
    scores.push(
      scoreTree(first.cut === undefined ? first : (await loadRanking()).withCut(first, train), test),
    );
    if (pacer.due) await pacer.pause();
  }
  return scores;
}

/** On one fold, or with none on the rows that the trees on screen have. */
export async function scoreForest(
  prepared: Prepared,
  { fold }: { fold?: number },
  context: FitContext,
): Promise<ForestScore> {
  const rows = fold === undefined ? prepared : await foldData(prepared, fold, context);
  return forestScore(rows, prepared.problem.seed + (fold ?? 0), context);
}

async function foldData(prepared: Prepared, fold: number, { signal }: FitContext): Promise<Fold> {
  const { data, partitions } = crossValidationOf(prepared);
  await presort(data, signal);
  return splitData(data, partitions[fold]);
}

const crossValidationOf = remembered((rows: Prepared | FoldRows): CrossValidation => {
  if ("partitions" in rows) return rows;
  const { data, problem } = rows;
  // The folds sort copies of the features, so that a later fit still pays for, and times, its own sort.
  const features = data.features.map((feature) => ({ ...feature }));
  return planCrossValidation({ ...data, features }, problem.seed);
});

/** A scorecard for each tree, and last for the baseline. */
export async function scoreHeldOut(
  prepared: Prepared,
  trees: Predictor[],
  { signal }: FitContext,
): Promise<Scorecard[]> {
  const pacer = new Pacer(signal);
  const cards: Scorecard[] = [];
  for (const tree of [...trees, await fitBaseline(prepared.train)]) {
    if (pacer.due) await pacer.pause();
    cards.push(scorecard(tree, rowsFor(prepared, tree, "test")));
  }
  return cards;
}

/** The best training score that any tree of some depth can have, as far as a search has got. */
export interface Optimum {
  score: number;
  proved: boolean;
  /** Which trees were searched, in words. */
  searched: string;
}

/** Runs an exact learner, for its proof and not its tree. */
export async function findOptimum(
  { train }: Prepared,
  configuration: Configuration,
  { signal }: FitContext,
): Promise<Optimum> {
  const tree = await fitPredictor(configuration, train, { signal });
  const { optimal = false, searched = "" } = tree.report?.search ?? {};
  return { score: scoreTree(tree, train), proved: optimal, searched };
}
