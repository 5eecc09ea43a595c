import { messageOf } from "../../core/input-error.ts";
import { Pacer } from "../../core/pacer.ts";
import { sum } from "../../core/sum.ts";
import { isRanking, type Metric } from "../../evaluate/metric-kinds.ts";
import type { Detection } from "../../evaluate/metrics.ts";
import type { Rates } from "../../evaluate/rates.ts";
import { metricOf, scoreTree } from "../../evaluate/score.ts";
import { scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import { fitEnsemble } from "../../learners/ensemble.ts";
import {
  DEFAULT_FIT_OPTIONS,
  type FitContext,
  type FitOptions,
  type Learner,
} from "../../learners/learner.ts";
import { findLearner } from "../../learners/registry.ts";
import { type Dataset, type Feature, isCategory } from "../../table/dataset.ts";
import type { Fold } from "../../table/folds.ts";
import { sortedRows } from "../../table/subset.ts";
import { type Predictor, treesOf } from "../../tree/ensemble.ts";
import { leafCount, treeDepth } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import { optimalFor } from "../optimal-for.ts";
import type { Configuration } from "../problem/configuration.ts";
import { fitForGoal, loadRanking } from "../problem/costs.ts";
import type { TestFile } from "../problem/test-file.ts";

/** One learner's result on one hold-out. With a positive class, it says how well the test rows' were found. */
export interface Trial<Fitted extends Predictor = Tree> extends Partial<Detection> {
  learner: string;
  metric: Metric;
  trainScore: number;
  /** Null when there are no test rows. */
  testScore: number | null;
  /** The name of the file that the test rows come from, unless they were held out. */
  testFile?: string;
  /** For classes, on a test file: sensitivity, specificity and both predictive values, with their intervals. */
  rates?: Rates;
  /** For an ensemble, the total of its trees' leaves and the greatest of their depths. */
  leaves: number;
  depth: number;
  /** The time to fit, with the shared sort counted in full and loading code or a model left out. */
  ms: number;
  tree: Fitted;
  /** From an exact search: whether it proved its tree the best. */
  optimal?: boolean;
  /** From an exact search: the objective and the trees that `optimal` is about, in a few words. */
  optimalFor?: string;
  /** From an exact search: how far its objective may still be from the best. */
  gap?: number;
}

/** The rows of a trial. */
interface Sides {
  train: Dataset;
  test?: Dataset;
  testFile?: TestFile;
}

/** A learner that gave no tree, and why. */
export interface Failure {
  learner: string;
  error: string;
}

/** Fits a learner on `train`, times it, and scores the tree on both sides. */
export async function runTrial(
  configuration: Configuration,
  fold: Sides,
  { loadModel, ...context }: FitContext = {},
): Promise<Trial<Predictor>> {
  await learnerOf(configuration).load();
  if (isRanking(metricOf(fold.train.target))) await loadRanking();
  const sortMs = await presort(fold.train, context.signal);
  let loadMs = 0;
  const timedLoad: FitContext["loadModel"] =
    loadModel &&
    (async () => {
      const asked = performance.now();
      const model = await loadModel();
      loadMs += performance.now() - asked;
      return model;
    });
  const started = performance.now();
  const tree = await fitPredictor(configuration, fold.train, { ...context, loadModel: timedLoad });
  return trialOf(tree, fold, performance.now() - started - loadMs + sortMs);
}

function learnerOf({ learner: { id } }: Configuration): Learner {
  return id === BASELINE.id ? BASELINE : findLearner(id);
}

export function fitPredictor(
  configuration: Configuration,
  data: Dataset,
  context: FitContext,
): Promise<Predictor> {
  const { sampling } = configuration;
  const learner = learnerOf(configuration);
  const grow = (rows: Dataset, options: FitOptions): Promise<Predictor> =>
    sampling ? fitEnsemble(learner, rows, options, sampling, context) : learner.fit(rows, options, context);
  return fitForGoal(data, configuration.options, grow, context);
}

/** The tree that every other must beat. */
export function fitBaseline(data: Dataset): Promise<Predictor> {
  return fitPredictor({ learner: BASELINE, options: DEFAULT_FIT_OPTIONS }, data, {});
}

export function trialOf<Fitted extends Predictor>(
  tree: Fitted,
  { train, test, testFile }: Sides,
  ms: number,
): Trial<Fitted> {
  const search = tree.report?.search;
  return {
    learner: tree.learner,
    metric: metricOf(train.target),
    trainScore: scoreTree(tree, train),
    testScore: test && test.rows > 0 ? scoreTree(tree, test) : null,
    ...detectionBy(tree, test?.rows ? test : train),
    ...(test && testFile?.resultsOf(tree, test)),
    leaves: sum(treesOf(tree).map(leafCount)),
    depth: Math.max(...treesOf(tree).map(treeDepth)),
    ms,
    tree,
    ...(search && {
      optimal: search.optimal,
      optimalFor: optimalFor(treesOf(tree)[0]),
      gap: search.optimal ? 0 : search.upper - search.lower,
    }),
  };
}

function detectionBy(tree: Predictor, data: Dataset): Detection | undefined {
  if (data.target.task === "regression" || data.target.positive === undefined) return undefined;
  const { recall, precision, specificity, flagged } = scorecard(tree, data);
  return { recall, precision, specificity, flagged };
}

export interface TrialWatcher {
  onStart?: (configuration: Configuration, position: number) => void;
  onEnd?: (result: Trial<Predictor> | Failure) => void | Promise<void>;
}

/** One trial after another. A failure stops no other, and after an abort those that are left fail as stopped. */
export async function runTrials(
  configurations: Configuration[],
  fold: Fold,
  context: FitContext,
  { onStart, onEnd }: TrialWatcher = {},
): Promise<(Trial<Predictor> | Failure)[]> {
  const { signal } = context;
  const results: (Trial<Predictor> | Failure)[] = [];
  for (const [position, configuration] of configurations.entries()) {
    let result: Trial<Predictor> | Failure;
    try {
      signal?.throwIfAborted();
      onStart?.(configuration, position);
      result = await runTrial(configuration, fold, context);
    } catch (error) {
      result = { learner: configuration.learner.id, error: signal?.aborted ? "Stopped." : messageOf(error) };
    }
    results.push(result);
    await onEnd?.(result);
  }
  return results;
}

/** What the learners had to say about their fits. */
export function warningsOf(results: (Trial<Predictor> | Failure)[]): string[] {
  return results.flatMap((result) =>
    "tree" in result
      ? (result.tree.report?.warnings ?? []).map((warning) => `${result.learner}: ${warning}`)
      : [],
  );
}

const sortTimes = new WeakMap<Feature, number>();

/** Sorts each number column once, and resolves to what that cost, whoever it was that paid. */
export async function presort(data: Dataset, signal?: AbortSignal): Promise<number> {
  const pacer = new Pacer(signal);
  let total = 0;
  for (const feature of data.features) {
    if (isCategory(feature)) continue;
    if (!sortTimes.has(feature)) {
      const started = performance.now();
      sortedRows(feature);
      sortTimes.set(feature, performance.now() - started);
      if (pacer.due) await pacer.pause();
    }
    total += sortTimes.get(feature) ?? 0;
  }
  return total;
}
