import { randomIndex, seededRandom } from "../../core/random.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import type { Comparison } from "./comparison.ts";
import type { Folds } from "./cross-validation.ts";
import type { FoldResult } from "./jobs.ts";
import type { FoldPlan } from "./plan.ts";
import { leaderboardOf, type Outcome, outcomeOf } from "./standings.ts";

/** bench/verdict/README.md says how often so many miss a change. */
const FUTURES = 40;
/** Haybittle and Peto's level for an early look. A few folds can agree by luck, and so would every draw from them. */
const EARLY_LEVEL = 0.001;

/**
 * Whether the folds that are left are unlikely to change the verdict's kind or its pick. They are imagined many times
 * over, as draws from those that have run, and every such future must end as stopping now would. This is stochastic
 * curtailment.
 */
export function isSettled(
  comparison: Comparison<Predictor>,
  folds: Folds<FoldResult>,
  plan: FoldPlan,
): boolean {
  const { study, candidates } = comparison;
  const { done, total } = folds;
  const { outcome } = leaderboardOf(comparison, undefined, { ...folds, total: done });
  if (!outcome) return true;
  const { pick, contrasts, entrants } = outcome;
  if (pick !== undefined && contrasts[pick][entrants.length].p >= EARLY_LEVEL) return false;

  const verdict = gistOf(outcome);
  const random = seededRandom(0);
  for (let future = 0; future < FUTURES; future++) {
    const drawn = Array.from({ length: total }, (_, fold) =>
      fold < done ? fold : randomIndex(random, done),
    );
    const tested = outcome.tested.map((line) => ({
      ...line,
      scores: drawn.map((fold) => line.scores[fold]),
    }));
    if (gistOf(outcomeOf(tested, candidates, plan, study)) !== verdict) return false;
  }
  return true;
}

function gistOf({ pick, borderline }: Outcome): number | "borderline" | "none" {
  return pick ?? (borderline === undefined ? "none" : "borderline");
}
