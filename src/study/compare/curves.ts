import { mean, weightedMean } from "../../evaluate/metrics.ts";
import type { FitOptions } from "../../learners/learner.ts";
import { usualDepth } from "../problem/configuration.ts";
import { type Candidate, refitOf } from "./comparison.ts";
import { crossValidate, type Folds, type Watcher } from "./cross-validation.ts";
import type { Executor } from "./jobs.ts";

/** Cross-validated scores against some setting. A curve takes dozens of fits a fold, so it runs one repeat. */
export interface Curves extends Omit<Folds<never>, "entries"> {
  /** For each candidate, its points so far. An ensemble's training score is NaN. */
  lines: { x: number; test: number; train: number }[][];
}

export const DEPTHS = [1, 2, 3, 4, 5, 6, 7, 8];

export const LEAF_COUNTS = [2, 3, 4, 6, 8, 12, 16];

export function depthCurves(
  run: Executor,
  candidates: Candidate[],
  watcher: Watcher<Curves>,
): Promise<Curves> {
  const settings = DEPTHS.map((x) => ({ x, depth: x, options: { maxDepth: x } }));
  return optionCurves(run, candidates, settings, watcher);
}

export function sizeCurves(
  run: Executor,
  candidates: Candidate[],
  watcher: Watcher<Curves>,
): Promise<Curves> {
  const settings = LEAF_COUNTS.map((x) => ({
    x,
    depth: Math.log2(x),
    options: { maxDepth: usualDepth(x), maxLeaves: x },
  }));
  return optionCurves(run, candidates, settings, watcher);
}

/** An exact learner's line ends where a setting needs more `depth` than it can search. */
function optionCurves(
  run: Executor,
  candidates: Candidate[],
  settings: { x: number; depth: number; options: Partial<FitOptions> }[],
  watcher: Watcher<Curves>,
): Promise<Curves> {
  const entries = settings.flatMap((setting) =>
    candidates
      .filter(({ learner }) => setting.depth <= (learner.exact?.depth ?? Infinity))
      .map((candidate) => ({ candidate, ...setting })),
  );
  return trace(run, candidates, entries, watcher, async ({ candidate, x, options }, fold) => {
    const { test, trainScore } = await run("scoreFold", { ...refitOf(candidate, options), fold });
    return [{ x, test: test.score, train: trainScore }];
  });
}

export function ensembleCurves(
  run: Executor,
  candidates: Candidate[],
  sizes: number[],
  watcher: Watcher<Curves>,
): Promise<Curves> {
  const entries = candidates.map((candidate) => ({ candidate }));
  return trace(run, candidates, entries, watcher, async ({ candidate }, fold) => {
    const scores = await run("scoreEnsembles", { ...refitOf(candidate), fold, sizes });
    return sizes.map((x, size) => ({ x, test: scores[size], train: Number.NaN }));
  });
}

type Points = Curves["lines"][number];

/** Each entry gives some of its candidate's points for one fold. A line is their means over the folds. */
async function trace<Entry extends { candidate: Candidate }>(
  run: Executor,
  candidates: Candidate[],
  entries: Entry[],
  { signal, onChange }: Watcher<Curves>,
  score: (entry: Entry, fold: number) => Promise<Points>,
): Promise<Curves> {
  const curvesOf = ({ entries: scored, ...progress }: Folds<Points>): Curves => ({
    ...progress,
    error: progress.error ?? scored.find(({ error }) => error)?.error,
    lines: candidates.map((candidate) =>
      scored
        .filter((_, index) => entries[index].candidate === candidate)
        .flatMap(({ results }) => meanPoints(results, progress.plan?.foldWeights)),
    ),
  });
  const watcher = { signal, onChange: (folds: Folds<Points>) => onChange?.(curvesOf(folds)) };
  return curvesOf(await crossValidate(run, { entries, score, firstRepeatOnly: true }, watcher));
}

function meanPoints(folds: Points[], weights?: number[]): Points {
  return (folds[0] ?? []).map(({ x }, point) => ({
    x,
    test: weightedMean(
      folds.map((points) => points[point].test),
      weights,
    ),
    train: mean(folds.map((points) => points[point].train)),
  }));
}
