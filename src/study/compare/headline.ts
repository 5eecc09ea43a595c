// The verdict's one sentence.
import { isRmse, scoreSign } from "../../evaluate/metric-kinds.ts";
import { quoted } from "../../table/wording.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import { formatGoal } from "../../tree/rates.ts";
import type { Study } from "../problem/problem.ts";
import { sideName } from "../sides.ts";
import {
  describeBaseline,
  formatPercent,
  formatScore,
  metricName,
  scoresTheSame,
  shortListOf,
} from "../wording.ts";
import type { Comparison } from "./comparison.ts";
import type { Outcome } from "./standings.ts";
import type { Trial } from "./trial.ts";

/** One sentence, of which the first part is stressed. */
export interface Headline {
  stress: string;
  rest: string;
}

/** Who leads on the figures that the cards show. */
export function untestedHeadline({ candidates, study }: Comparison<Predictor>): Headline {
  const merit = ({ testScore, trainScore }: Trial<Predictor>): number =>
    scoreSign(study.metric) * (testScore ?? trainScore);
  const best = Math.max(...candidates.map(({ trial }) => merit(trial)));
  const leaders = candidates.filter(({ trial }) => merit(trial) === best);
  const { trial, label } = leaders[0] ?? candidates[0];
  const figure = figureOf(trial, study);
  const rows = sideName(study, trial.testScore === null ? "train" : "test");
  if (leaders.length === candidates.length)
    return {
      stress: leaders.length === 1 ? `${label} scores` : "Every tree scores",
      rest: ` ${figure} on the ${rows} rows.`,
    };
  return {
    stress: `${shortListOf(leaders.map(({ label }) => label))} ${leaders.length === 1 ? "leads" : "lead"}`,
    rest: ` on the ${rows} rows, with ${figure}.`,
  };
}

/** One tree's score, as its card has it. */
export function figureOf(trial: Trial<Predictor>, { metric }: Study): string {
  if (metric === "specificityAtRecall")
    return `a recall of ${formatPercent(trial.recall)} and a specificity of ${formatPercent(trial.specificity)}`;
  if (metric === "recallAtShare") return `a recall of ${formatPercent(trial.recall)}`;
  const score = formatScore(trial.testScore ?? trial.trainScore, metric);
  if (metric === "accuracy") return score;
  return `${isRmse(metric) || metric === "auc" ? "an" : "a"} ${metricName(metric)} of ${score}`;
}

export function noPickHeadline(outcome: Outcome, { metric, problem, positive = "" }: Study): Headline {
  const { tested, contrasts, entrants, order, borderline } = outcome;
  const baseline = describeBaseline(metric);
  if (borderline !== undefined) {
    return {
      stress: "It is borderline",
      rest: `: ${tested[borderline].label} may be better than ${baseline}, but these rows cannot settle it.`,
    };
  }
  if (problem.minRecall !== undefined && entrants.every(({ isConstant }) => isConstant)) {
    return {
      stress: `No tree catches ${formatGoal(problem.minRecall)} of ${quoted(positive)}`,
      rest: " without flagging every row.",
    };
  }
  const [leader] = order;
  const { lead, isSignificant } = contrasts[leader][entrants.length];
  if (lead > 0 && isSignificant && entrants[leader].isConstant) {
    return {
      stress: "No tree can be recommended",
      rest: `: ${tested[leader].label} does well on the folds, but its tree gives every row the same answer.`,
    };
  }
  return { stress: "No tree is clearly better", rest: ` than ${baseline}.` };
}

export function pickHeadline(
  { tested, contrasts, entrants, order }: Outcome,
  pick: number,
  { metric }: Study,
): Headline {
  const labels = (indices: number[]): string[] => indices.map((index) => tested[index].label);
  const names = (...indices: number[]): string => shortListOf(labels(indices));
  const because = (reason: string): Headline => ({ stress: `Use ${names(pick)}`, rest: `: ${reason}.` });
  const [leader, ...rivals] = order;
  const against = contrasts[leader];

  const beatsBaseline = `it really is better than ${describeBaseline(metric)}`;
  if (rivals.length === 0) return because(beatsBaseline);
  if (entrants[leader].isConstant)
    return because(`${beatsBaseline}, while the ${names(leader)} tree gives every row the same answer`);
  if (!against[entrants.length].isSignificant)
    return because(`${beatsBaseline}, while ${names(leader)} is too uneven to be sure of`);
  if (pick !== leader)
    return because(`it usually beats ${names(leader)}, whose lead on this table could be chance`);

  const close = rivals.filter((rival) => !against[rival].isSignificant);
  const behind = rivals.filter((rival) => against[rival].isSignificant);
  if (close.length === 0)
    return because(`its lead over ${behind.length > 1 ? "every other tree" : names(...behind)} is real`);
  if (close.every((rival) => scoresTheSame(against[rival]) && !entrants[rival].isConstant)) {
    const rest = behind.length > 0 ? `, and really beat ${names(...behind)}` : "";
    return {
      stress: `Use ${shortListOf(labels([leader, ...close]), "disjunction")}`,
      rest: `: they score the same${rest}.`,
    };
  }
  const doubt = close.every((rival) => against[rival].isBorderline) ? "is borderline" : "could be chance";
  if (behind.length > 0)
    return because(`it really beats ${names(...behind)}, but its lead over ${names(...close)} ${doubt}`);
  return because(
    `it does best in cross-validation, but its lead over ${close.length > 1 ? "the others" : names(...close)} ${doubt}`,
  );
}
