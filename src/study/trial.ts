import { Pacer } from "../core/pacer.ts";
import { scoreTree } from "../evaluate/score.ts";
import type { FitContext, FitOptions, Learner } from "../learners/learner.ts";
import { type Dataset, type Feature, isCategory, sortedRows } from "../table/dataset.ts";
import { leafCount, treeDepth } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";

/** One learner's result on one hold-out. A score is accuracy from 0 to 1, or RMSE. */
export interface Trial {
  learner: string;
  trainScore: number;
  /** Null when there are no test rows. */
  testScore: number | null;
  leaves: number;
  depth: number;
  /** The time to fit, with the shared sort counted in full and loading a model left out. */
  ms: number;
  tree: Tree;
  /** From an exact search: whether it proved its tree the best. */
  optimal?: boolean;
  /** From an exact search: how far its objective may still be from the best. */
  gap?: number;
}

/** Fits a learner on `train`, times it, and scores the tree on both sides. */
export async function runTrial(
  learner: Learner,
  { train, test }: { train: Dataset; test?: Dataset },
  options: FitOptions,
  context: FitContext = {},
): Promise<Trial> {
  const { fitted: tree, ms } = await timeFit(train, context, (timed) => learner.fit(train, options, timed));
  const search = tree.report?.search;
  return {
    learner: learner.id,
    trainScore: scoreTree(tree, train),
    testScore: test && test.rows > 0 ? scoreTree(tree, test) : null,
    leaves: leafCount(tree),
    depth: treeDepth(tree),
    ms,
    tree,
    ...(search && { optimal: search.optimal, gap: search.optimal ? 0 : search.upper - search.lower }),
  };
}

/** Times any fit on `train` as `Trial.ms` describes. */
export async function timeFit<T>(
  train: Dataset,
  context: FitContext,
  work: (context: FitContext) => Promise<T>,
): Promise<{ fitted: T; ms: number }> {
  const sortMs = await presort(train, context.signal);
  let loadMs = 0;
  const { loadModel } = context;
  const timedLoad: FitContext["loadModel"] =
    loadModel &&
    (async () => {
      const asked = performance.now();
      const model = await loadModel();
      loadMs += performance.now() - asked;
      return model;
    });

  const started = performance.now();
  const fitted = await work({ ...context, loadModel: timedLoad });
  return { fitted, ms: performance.now() - started - loadMs + sortMs };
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
