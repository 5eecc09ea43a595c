import type { Scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import { DEFAULT_FIT_OPTIONS, infoOf } from "../../learners/learner.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import type { Configuration } from "../problem/configuration.ts";
import { type Comparison, refitOf } from "./comparison.ts";
import { crossValidate, type Folds, type Scoring, type Watcher } from "./cross-validation.ts";
import type { Executor, FoldResult } from "./jobs.ts";
import { findReference, type Reference } from "./reference.ts";
import { isSettled } from "./settled.ts";
import { type Leaderboard, leaderboardOf } from "./standings.ts";
import { type Verdict, verdictOn } from "./verdict.ts";

/** All that is known of a comparison so far. */
export interface Findings extends Leaderboard {
  verdict: Verdict;
  /** The forest, once it has been scored. */
  reference?: Reference;
}

export function findingsOf(
  comparison: Comparison<Predictor>,
  heldOutCards?: Scorecard[],
  folds?: Partial<Folds<FoldResult>>,
): Findings {
  const leaderboard = leaderboardOf(comparison, heldOutCards, folds);
  return { ...leaderboard, verdict: verdictOn(comparison, leaderboard) };
}

/** Finds which tree to use, and whether the difference is real. `run` decides where the work is done. */
export async function compare(
  run: Executor,
  comparison: Comparison<Predictor>,
  { signal, onChange }: Watcher<Findings> = {},
): Promise<Findings> {
  const { study, candidates } = comparison;
  const trees = candidates.map(({ tree }) => tree);
  const heldOut = study.testRows > 0 ? await run("scoreHeldOut", trees) : undefined;

  const folds = await crossValidate(
    run,
    { ...scoringOf(run, comparison), isSettled: (soFar, plan) => isSettled(comparison, soFar, plan) },
    { signal, onChange: onChange && ((soFar) => onChange(findingsOf(comparison, heldOut, soFar))) },
  );
  return findingsOf(comparison, heldOut, folds);
}

/** Refits each candidate on a fold, and last the baseline. */
export function scoringOf(
  run: Executor,
  { candidates }: Comparison<Predictor>,
): Scoring<Configuration, FoldResult> {
  return {
    entries: [
      ...candidates.map((candidate) => refitOf(candidate)),
      { learner: infoOf(BASELINE), options: DEFAULT_FIT_OPTIONS },
    ],
    score: (configuration, fold) => run("scoreFold", { ...configuration, fold }),
  };
}

/** Sets a forest beside learners that have been tested. It is a step of its own, so that it never delays the verdict. */
export async function withReference(
  run: Executor,
  comparison: Comparison<Predictor>,
  findings: Findings,
  signal?: AbortSignal,
): Promise<Findings> {
  if (!findings.outcome) return findings;
  const reference = await findReference(run, comparison.study, signal);
  return { ...findings, reference, verdict: verdictOn(comparison, findings, reference) };
}
