import type { Contrast } from "../../evaluate/contrasts.ts";
import { correctedInterval, type Interval, shareInterval } from "../../evaluate/intervals.ts";
import { scoreSign } from "../../evaluate/score.ts";
import { meanScorecard, type Scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import type { Study } from "../../runtime/queries/fitting.ts";
import type { Trial } from "../../study/trial.ts";
import type { Contest } from "./entrants.ts";
import type { Folds } from "./use-folds.ts";

/** One line of the leaderboard. */
export interface Standing {
  id: string;
  label: string;
  /** Holds at least `score`, which is NaN while it is unknown. */
  card: Partial<Scorecard> & { score: number };
  interval?: Interval;
  isLeader: boolean;
  /** Against the leader, once the test has run. */
  contrast?: Contrast;
  heldOutScore: number;
  /** The baseline has none. */
  trial?: Trial;
}

/** Best first, with the baseline last. */
export function heldOutStandings({ study, entrants }: Contest, cards?: Scorecard[]): Standing[] {
  const lines = [...entrants, { ...BASELINE, trial: undefined }].map(
    ({ id, label, trial }, index): Standing => {
      const card = cards?.[index] ?? { score: trial?.testScore ?? Number.NaN };
      return {
        id,
        label,
        trial,
        card,
        interval: heldOutInterval(card.score, study),
        isLeader: false,
        heldOutScore: card.score,
      };
    },
  );
  return bestFirst(lines, study);
}

/** Keeps the hold-out's order until the last fold, so that the lines do not jump about. */
export function foldStandings(
  heldOut: Standing[],
  { plan, cards, outcome }: Folds,
  study: Study,
): Standing[] {
  const order = [...(outcome?.tested ?? []), BASELINE].map(({ id }) => id);
  const lines = heldOut.map((line): Standing => {
    const own = cards.get(line.id) ?? [];
    const scores = own.map(({ score }) => score);
    const position = order.indexOf(line.id);
    return {
      ...line,
      card: meanScorecard(own),
      interval:
        plan && scores.length > 1
          ? withinReach(correctedInterval(scores, plan.testToTrain), study)
          : undefined,
      isLeader: position === outcome?.verdict.leader,
      contrast: outcome?.contrasts[position]?.[outcome.verdict.leader],
    };
  });
  return outcome ? bestFirst(lines, study) : lines;
}

/** Wilson's interval takes rows to be independent, which rows in groups or in time are not. */
function heldOutInterval(score: number, { task, testRows, problem }: Study): Interval | undefined {
  const applies = task === "classification" && !problem.splitBy && !Number.isNaN(score);
  return applies ? shareInterval(score, testRows) : undefined;
}

function withinReach({ low, high }: Interval, { task }: Study): Interval {
  return { low: Math.max(0, low), high: task === "classification" ? Math.min(1, high) : high };
}

function bestFirst(lines: Standing[], { task }: Study): Standing[] {
  const merit = ({ card, isLeader, trial }: Standing): number => {
    if (isLeader) return Infinity;
    if (!trial) return -Infinity;
    return Number.isNaN(card.score) ? -Number.MAX_VALUE : scoreSign(task) * card.score;
  };
  return lines.toSorted((a, b) => merit(b) - merit(a));
}
