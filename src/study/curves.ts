import { mean } from "../evaluate/metrics.ts";
import type { Candidate } from "./comparison.ts";
import { crossValidate, type Folds, type Watcher } from "./cross-validation.ts";
import type { Executor } from "./jobs.ts";

/** Cross-validated scores against some setting. A curve takes dozens of fits a fold, so it runs one repeat. */
export interface Curves extends Omit<Folds<never>, "entries"> {
  /** For each candidate, its points so far. An ensemble's training score is NaN. */
  lines: { x: number; test: number; train: number }[][];
}

export const DEPTHS = [1, 2, 3, 4, 5, 6, 7, 8];

export function depthCurves(
  run: Executor,
  candidates: Candidate[],
  watcher: Watcher<Curves>,
): Promise<Curves> {
  const entries = DEPTHS.flatMap((x) =>
    candidates
      .filter(({ learner }) => x <= (learner.exact?.depth ?? x))
      .map((candidate) => ({ candidate, x })),
  );
  return trace(run, candidates, entries, watcher, async ({ candidate: { learner, options }, x }, fold) => {
    const { test, trainScore } = await run("scoreFold", {
      learner,
      options: { ...options, maxDepth: x },
      fold,
    });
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
  return trace(run, candidates, entries, watcher, async ({ candidate: { learner, options } }, fold) => {
    const scores = await run("scoreEnsembles", { learner, options, fold, sizes });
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
        .flatMap(({ results }) => meanPoints(results)),
    ),
  });
  const watcher = { signal, onChange: (folds: Folds<Points>) => onChange?.(curvesOf(folds)) };
  return curvesOf(await crossValidate(run, { entries, score, firstRepeatOnly: true }, watcher));
}

function meanPoints(folds: Points[]): Points {
  return (folds[0] ?? []).map(({ x }, point) => ({
    x,
    test: mean(folds.map((points) => points[point].test)),
    train: mean(folds.map((points) => points[point].train)),
  }));
}
