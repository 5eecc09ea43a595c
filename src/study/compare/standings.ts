import type { Contrast } from "../../evaluate/contrasts.ts";
import { correctedInterval, type Interval, linearised, shareInterval } from "../../evaluate/intervals.ts";
import type { LearnerRanking } from "../../evaluate/ranking.ts";
import { isShare, scoreSign } from "../../evaluate/score.ts";
import { BLANK_SCORECARD, meanScorecard, type Scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import type { Study } from "../problem/problem.ts";
import type { Comparison, Scored } from "./comparison.ts";
import type { Folds } from "./cross-validation.ts";
import type { FoldPlan } from "./plan.ts";
import type { Failure, Trial } from "./trial.ts";
import type { FoldResult } from "./validating.ts";

/** One line of the leaderboard. */
export interface Standing {
  /** The learner's id. */
  id: string;
  label: string;
  /** A figure that is not known, or not yet, is NaN. */
  card: Scorecard;
  /** For the tests: the score on each fold so far, `linearised` where the folds weigh differently. */
  scores: number[];
  /** What each of those folds gave. */
  folds: FoldResult[];
  interval?: Interval;
  heldOutScore: number;
  /** The baseline has none. */
  trial?: Trial<Predictor>;
  /** A tree of the user's own, which has held-out figures only. */
  isOwn?: boolean;
  /** These three are set once the tests have run. */
  isLeader?: boolean;
  againstLeader?: Contrast;
  againstBaseline?: Contrast;
}

export interface Leaderboard extends Omit<Folds<FoldResult>, "entries"> {
  /** By cross-validation, and by the held-out rows. Both are best first, with the baseline last. */
  standings: Standing[];
  heldOut: Standing[];
  /** The candidates that failed on a fold, and so take no part. */
  failures: (Failure & { label: string })[];
  /** Set only after the last fold, since a test that is watched until it passes proves nothing. */
  outcome?: Outcome;
}

export interface Outcome extends LearnerRanking {
  /** The candidates that finished every fold, and last the baseline. The ranking and contrasts index these. */
  tested: Standing[];
  contrasts: Contrast[][];
}

/** In the order of the candidates, and then the baseline. */
export function heldOutStandings(
  { study, candidates }: Comparison<Predictor>,
  cards?: Scorecard[],
): Standing[] {
  return [...candidates, BASELINE].map((line, index) => heldOutStanding(line, study, cards?.[index]));
}

function heldOutStanding(
  { id, label, trial }: Pick<Standing, "id" | "label" | "trial">,
  { metric, testRows, problem }: Study,
  scored?: Scorecard,
): Standing {
  const effectiveRows = problem.weight === undefined ? testRows : Number.NaN;
  const card = scored ?? { ...BLANK_SCORECARD, score: trial?.testScore ?? Number.NaN, effectiveRows };
  // Wilson's interval takes rows to be independent, which rows in groups or in time are not.
  const hasInterval =
    metric === "accuracy" && !problem.splitBy && !Number.isNaN(card.score + card.effectiveRows);
  const interval = hasInterval ? shareInterval(card.score, card.effectiveRows) : undefined;
  return { id, label, trial, card, scores: [], folds: [], interval, heldOutScore: card.score };
}

/** The leaderboard with lines for the user's own trees. Nobody can edit a tree again for each fold, so there they come last. */
export function withOwnTrees(
  { standings, heldOut }: Leaderboard,
  own: Scored[],
  study: Study,
  cards?: Scorecard[],
): Pick<Leaderboard, "standings" | "heldOut"> {
  const lines = own.map((tree, index) => ({ ...heldOutStanding(tree, study, cards?.[index]), isOwn: true }));
  const unfolded = lines.map((line) => ({ ...line, card: BLANK_SCORECARD, interval: undefined }));
  return {
    standings: standings.toSpliced(-1, 0, ...unfolded),
    heldOut: bestFirst([...heldOut, ...lines], study),
  };
}

/** The same line, scored by its folds. */
export function foldStanding(
  line: Standing,
  folds: FoldResult[],
  plan: FoldPlan | undefined,
  { metric }: Study,
): Standing {
  const cards = folds.map(({ test }) => test);
  const weights = plan?.foldWeights;
  const scores = linearised(
    cards.map(({ score }) => score),
    weights,
  );
  const standing = { ...line, card: meanScorecard(cards, weights), scores, folds, interval: undefined };
  if (!plan || scores.length < 2) return standing;
  const { low, high } = correctedInterval(scores, plan.testToTrain);
  return {
    ...standing,
    interval: { low: Math.max(0, low), high: isShare(metric) ? Math.min(1, high) : high },
  };
}

export function bestFirst(lines: Standing[], { metric }: Study): Standing[] {
  const merit = ({ card, trial }: Standing): number => {
    if (!trial) return -Infinity;
    return Number.isNaN(card.score) ? -Number.MAX_VALUE : scoreSign(metric) * card.score;
  };
  return lines.toSorted((a, b) => merit(b) - merit(a));
}

/** The lines in the tests' order, with their results. Those that failed on a fold come before the baseline. */
export function rankedStandings(lines: Standing[], { tested, contrasts, order }: Outcome): Standing[] {
  const [leader] = order;
  const baseline = tested.length - 1;
  const withTests = (index: number): Standing => ({
    ...tested[index],
    isLeader: index === leader,
    againstLeader: contrasts[index][leader],
    againstBaseline: contrasts[index][baseline],
  });
  return [...order.map(withTests), ...lines.filter((line) => !tested.includes(line)), withTests(baseline)];
}
