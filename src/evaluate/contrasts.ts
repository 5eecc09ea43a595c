import type { Plan } from "../study/cross-validation.ts";
import type { Task } from "../table/dataset.ts";
import { correctedError } from "./intervals.ts";
import { mean } from "./metrics.ts";
import { scoreSign } from "./score.ts";
import { correctedPairedTest, holm, SIGNIFICANCE_LEVEL } from "./significance.ts";

/** One learner set against another on the same folds. */
export interface Contrast {
  /** By how much the first is better, in the score's units. Negative if it is worse. */
  lead: number;
  /** The lead's standard error. */
  error: number;
  /** Two-sided, and adjusted for every pair that was compared. */
  p: number;
  isReal: boolean;
}

/**
 * Tests every pair of learners, from `scores[learner][fold]`, and returns `contrasts[first][second]`.
 * The leader is known only afterwards, and the best of several equals tends to look ahead of the worst.
 * Adjusting over all the pairs, and not just the leader's, allows for that.
 */
export function contrastAll(
  scores: number[][],
  task: Task,
  plan: Pick<Plan, "rows" | "testToTrain">,
): Contrast[][] {
  const pairs = scores.flatMap((first, a) =>
    scores.slice(0, a).map((second, b) => {
      const leads = first.map((score, fold) => scoreSign(task) * (score - second[fold]));
      const lead = mean(leads);
      const p = Math.max(correctedPairedTest(leads, plan.testToTrain), smallestP(lead, task, plan.rows));
      return { a, b, lead, error: correctedError(leads, plan.testToTrain), p };
    }),
  );
  const adjusted = holm(pairs.map(({ p }) => p));
  const contrasts = scores.map(() =>
    scores.map((): Contrast => ({ lead: 0, error: 0, p: 1, isReal: false })),
  );
  for (const [pair, { a, b, lead, error }] of pairs.entries()) {
    const p = adjusted[pair];
    contrasts[a][b] = { lead, error, p, isReal: p < SIGNIFICANCE_LEVEL };
    contrasts[b][a] = { ...contrasts[a][b], lead: -lead };
  }
  return contrasts;
}

/**
 * On a tiny table every fold can give the same lead, and a t-test then claims certainty. But a lead that
 * rests on a few rows is no surer than that many coins all falling the same way.
 */
function smallestP(lead: number, task: Task, rows: number): number {
  const decidingRows = task === "classification" ? Math.abs(lead) * rows : rows;
  return Math.min(1, 2 ** (1 - decidingRows));
}
