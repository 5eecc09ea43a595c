import { contrastAll } from "../../evaluate/contrasts.ts";
import { rank } from "../../evaluate/ranking.ts";
import type { Scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import type { Study } from "../problem/problem.ts";
import type { Comparison } from "./comparison.ts";
import { type Folds, noFolds } from "./cross-validation.ts";
import type { FoldPlan } from "./plan.ts";
import {
  bestFirst,
  foldStanding,
  heldOutStandings,
  type Leaderboard,
  type Outcome,
  rankedStandings,
  type Standing,
} from "./standings.ts";
import type { FoldResult } from "./validating.ts";
import type { Verdict } from "./verdict.ts";
import { verdictOn } from "./verdict.ts";

/** All that is known of a comparison so far. */
export interface Findings extends Leaderboard {
  verdict: Verdict;
}

/** What can be said from the scores in hand, each in the order of the candidates and then the baseline. */
export function findingsOf(
  comparison: Comparison<Predictor>,
  heldOutCards?: Scorecard[],
  folds?: Partial<Folds<FoldResult>>,
): Findings {
  const { study, candidates } = comparison;
  const { entries, ...progress } = { ...noFolds<FoldResult>([...candidates, BASELINE]), ...folds };
  const { plan, done, total } = progress;
  const heldOut = heldOutStandings(comparison, heldOutCards);
  const lines = heldOut.map((line, index) => foldStanding(line, entries[index].results, plan, study));
  const failures = entries.flatMap(({ error }, index) =>
    error === undefined ? [] : [{ learner: lines[index].id, label: lines[index].label, error }],
  );
  const tested = lines.filter((_, index) => entries[index].error === undefined);

  let { error } = progress;
  let outcome: Outcome | undefined;
  if (plan && done === total) {
    if (tested.length < 2 || tested.at(-1)?.trial) error = failures[0].error;
    else if (total < 2) error = "The rows make only one fold.";
    else outcome = test(tested, plan, study);
  }
  const ranked = bestFirst(heldOut, study);
  // Until the last fold the lines keep the hold-out's order, so that they do not jump about.
  const standings = outcome
    ? rankedStandings(lines, outcome)
    : ranked.map((line) => lines[heldOut.indexOf(line)]);
  const leaderboard = { ...progress, error, standings, heldOut: ranked, failures, outcome };
  return { ...leaderboard, verdict: verdictOn(comparison, leaderboard) };
}

function test(tested: Standing[], plan: FoldPlan, { metric, chance }: Study): Outcome {
  const contrasts = contrastAll(
    tested.map(({ scores }) => scores),
    { ...plan, metric, chance },
  );
  const leaves = tested.flatMap(({ trial }) => trial?.leaves ?? []);
  return { tested, contrasts, ...rank(contrasts, leaves) };
}
