import { type Contrast, contrastAll } from "../../evaluate/contrasts.ts";
import { correctedInterval, type Interval, linearised, shareInterval } from "../../evaluate/intervals.ts";
import { isShare, type ShownMetric, scoreSign } from "../../evaluate/metric-kinds.ts";
import { weightedMean } from "../../evaluate/metrics.ts";
import { choose, type Entrant, type Recommendation, recordKindOf } from "../../evaluate/pick.ts";
import { BLANK_SCORECARD, meanScorecard, type Scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import { type Predictor, treesOf } from "../../tree/ensemble.ts";
import type { Study } from "../problem/problem.ts";
import type { Candidate, Comparison, Scored } from "./comparison.ts";
import { type Folds, noFolds } from "./cross-validation.ts";
import type { FoldResult } from "./jobs.ts";
import type { FoldPlan } from "./plan.ts";
import type { Failure, Trial } from "./trial.ts";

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

export interface Outcome extends Recommendation {
  /** The candidates that finished every fold, and last the baseline. The recommendation and the contrasts index these. */
  tested: Standing[];
  contrasts: Contrast[][];
  entrants: Entrant[];
}

/** What can be said from the scores in hand, each in the order of the candidates and then the baseline. */
export function leaderboardOf(
  { study, candidates }: Comparison<Predictor>,
  heldOutCards?: Scorecard[],
  folds?: Partial<Folds<FoldResult>>,
): Leaderboard {
  const all = [...candidates, BASELINE];
  const { entries, ...progress } = { ...noFolds<FoldResult>(all), ...folds };
  const { plan, done, total } = progress;
  const heldOut = all.map((line, index) => heldOutStanding(line, study, heldOutCards?.[index]));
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
    else outcome = outcomeOf(tested, candidates, plan, study);
  }
  const ranked = bestFirst(heldOut, study);
  // Until the last fold the lines keep the hold-out's order, so that they do not jump about.
  const standings = outcome
    ? rankedStandings(lines, outcome)
    : ranked.map((line) => lines[heldOut.indexOf(line)]);
  return { ...progress, error, standings, heldOut: ranked, failures, outcome };
}

export function outcomeOf(
  tested: Standing[],
  candidates: Candidate<Predictor>[],
  plan: FoldPlan,
  { metric, chance }: Study,
): Outcome {
  const contrasts = contrastAll(
    tested.map(({ scores }) => scores),
    { ...plan, metric, chance },
  );
  const entrants = candidates
    .filter(({ id }) => tested.some((line) => line.id === id))
    .map(({ learner, trial }) => ({
      record: learner.record?.[recordKindOf(metric)] ?? 0,
      leaves: trial.leaves,
      isConstant: givesOneAnswer(trial),
    }));
  const baseline = tested[entrants.length].card.score;
  return { tested, contrasts, entrants, ...choose(contrasts, entrants, metric, baseline) };
}

function givesOneAnswer({ tree, flagged }: Trial<Predictor>): boolean {
  // Trees that differ can still outvote each other on every row.
  if ("trees" in tree && (flagged === 0 || flagged === 1)) return true;
  const leaves = treesOf(tree).flatMap(({ nodes }) => nodes.filter(({ split }) => !split));
  return leaves.every(({ prediction, linear }) => prediction === leaves[0].prediction && !linear);
}

function heldOutStanding(
  { id, label, trial }: Pick<Standing, "id" | "label" | "trial">,
  { metric, testRows, problem, splitBy }: Study,
  scored?: Scorecard,
): Standing {
  const effectiveRows = problem.weight === undefined ? testRows : Number.NaN;
  const card = scored ?? { ...BLANK_SCORECARD, score: trial?.testScore ?? Number.NaN, effectiveRows };
  // Wilson's interval takes rows to be independent, which copies, and rows in groups or in time, are not.
  const hasInterval = metric === "accuracy" && !splitBy && !Number.isNaN(card.score + card.effectiveRows);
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
function foldStanding(
  line: Standing,
  folds: FoldResult[],
  plan: FoldPlan | undefined,
  { metric }: Study,
): Standing {
  const cards = folds.map(({ test }) => test);
  const { scores, interval } = overFolds(
    cards.map(({ score }) => score),
    plan,
    metric,
  );
  return { ...line, card: meanScorecard(cards, plan?.foldWeights), scores, folds, interval };
}

/** What the first folds' scores come to. */
export function overFolds(
  byFold: number[],
  plan: FoldPlan | undefined,
  metric: ShownMetric,
): Pick<Standing, "scores" | "interval"> & { mean: number } {
  const summary = {
    mean: weightedMean(byFold, plan?.foldWeights),
    scores: linearised(byFold, plan?.foldWeights),
  };
  if (!plan || byFold.length < 2) return summary;
  const { low, high } = correctedInterval(summary.scores, plan.testToTrain);
  return {
    ...summary,
    interval: { low: Math.max(0, low), high: isShare(metric) ? Math.min(1, high) : high },
  };
}

function bestFirst(lines: Standing[], { metric }: Study): Standing[] {
  const merit = ({ card, trial }: Standing): number => {
    if (!trial) return -Infinity;
    return Number.isNaN(card.score) ? -Number.MAX_VALUE : scoreSign(metric) * card.score;
  };
  return lines.toSorted((a, b) => merit(b) - merit(a));
}

/** The lines in the tests' order, with their results. Those that failed on a fold come before the baseline. */
function rankedStandings(lines: Standing[], { tested, contrasts, order }: Outcome): Standing[] {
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
