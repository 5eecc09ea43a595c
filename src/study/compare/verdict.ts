import { isRmse, type ShownMetric, scoreSign } from "../../evaluate/score.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import { formatShare } from "../../tree/format.ts";
import type { Study } from "../problem/problem.ts";
import {
  describeBaseline,
  describePlan,
  formatScore,
  listOf,
  metricName,
  scoreName,
  scoresTheSame,
  shortListOf,
} from "../wording.ts";
import { type Caution, cautionsOn, leaksInUse } from "./cautions.ts";
import type { Candidate, Comparison } from "./comparison.ts";
import type { FoldPlan } from "./plan.ts";
import type { Leaderboard, Outcome, Standing } from "./standings.ts";

/** One sentence, of which the first part is stressed. */
export interface Headline {
  stress: string;
  rest: string;
}

export interface Verdict {
  /** `untested` reports only who leads on the held-out rows. Only `pick` recommends a tree. */
  kind: "untested" | "pick" | "borderline" | "none" | "leak";
  /** The id of the learner whose tree to use. */
  pick: string | null;
  headline: Headline;
  /** The figures behind the headline, or why there are none. */
  evidence: string;
  /** The columns to leave out before any score can be believed. */
  leaks: string[];
  cautions: Caution[];
}

export function verdictOn(comparison: Comparison<Predictor>, leaderboard: Leaderboard): Verdict {
  const { metric } = comparison.study;
  const { outcome, plan, error, failures } = leaderboard;
  const { suspected: leaks } = leaksInUse(comparison);
  const picked = leaks.length > 0 || outcome?.pick === undefined ? undefined : outcome.tested[outcome.pick];
  const common = { pick: picked?.id ?? null, leaks, cautions: cautionsOn(comparison, leaderboard, picked) };
  if (leaks.length > 0) return { ...common, kind: "leak", ...leakWording(leaks, comparison.study) };
  if (!outcome || !plan) {
    const evidence = error ? `Whether that is real could not be tested. ${error}` : "";
    return {
      ...common,
      kind: "untested",
      headline: untestedHeadline(comparison.candidates, metric),
      evidence,
    };
  }
  const leftOut =
    failures.length > 0
      ? ` ${listOf(failures.map(({ label }) => label))} failed on a fold and took no part.`
      : "";
  return {
    ...common,
    kind: picked ? "pick" : outcome.borderline === undefined ? "none" : "borderline",
    headline: testedHeadline(outcome, metric),
    evidence: figuresBehind(outcome, plan, metric) + whatItCatches(picked, comparison.study) + leftOut,
  };
}

function leakWording(leaks: string[], { problem }: Study): Pick<Verdict, "headline" | "evidence"> {
  const [gives, it, is] = leaks.length === 1 ? ["gives", "it", "is"] : ["give", "them", "are"];
  return {
    headline: {
      stress: `${quotedList(leaks)} ${gives} away ${quoted(problem.target)}`,
      rest: `, so these scores cannot be trusted.`,
    },
    evidence: `A column that is filled in after the outcome is a leak: leave ${it} out. If ${leaks.length === 1 ? "it" : "they"} really ${is} known beforehand, include ${it} to get a verdict.`,
  };
}

function untestedHeadline(candidates: Candidate<Predictor>[], metric: ShownMetric): Headline {
  const scores = candidates.map(({ trial }) => scoreSign(metric) * (trial.testScore ?? trial.trainScore));
  const best = Math.max(...scores);
  const leaders = candidates.filter((_, index) => scores[index] === best).map(({ label }) => label);
  const figure = `${metric === "accuracy" ? "" : `${isRmse(metric) ? "an" : "a"} ${metricName(metric)} of `}${formatScore(Math.abs(best), metric)}`;
  const rows = candidates[0].trial.testScore === null ? "training" : "held-out";
  if (leaders.length === candidates.length) {
    const stress = leaders.length === 1 ? `${leaders[0]} scores` : "Every tree scores";
    return { stress, rest: ` ${figure} on the ${rows} rows.` };
  }
  return {
    stress: `${shortListOf(leaders)} ${leaders.length === 1 ? "leads" : "lead"}`,
    rest: ` on the ${rows} rows, with ${figure}.`,
  };
}

function testedHeadline(
  { tested, contrasts, order, pick, borderline }: Outcome,
  metric: ShownMetric,
): Headline {
  const labels = (indices: number[]): string[] => indices.map((index) => tested[index].label);
  const names = (...indices: number[]): string => shortListOf(labels(indices));
  const baseline = describeBaseline(metric);
  if (borderline !== undefined) {
    return {
      stress: "It is borderline",
      rest: `: ${names(borderline)} may be better than ${baseline}, but these rows cannot settle it.`,
    };
  }
  if (pick === undefined) return { stress: "No tree is clearly better", rest: ` than ${baseline}.` };

  const because = (reason: string): Headline => ({ stress: `Use ${names(pick)}`, rest: `: ${reason}.` });
  const [leader, ...rivals] = order;
  const against = contrasts[leader];
  const doubt = (indices: number[]): string =>
    indices.every((rival) => against[rival].isBorderline) ? "is borderline" : "could be chance";
  if (rivals.length === 0) return because(`it really is better than ${baseline}`);
  if (!against[tested.length - 1].isSignificant) {
    return because(
      `it really is better than ${baseline}, while ${names(leader)} is too uneven to be sure of`,
    );
  }
  if (pick !== leader)
    return because(`it is smaller than ${names(leader)}, whose lead over it ${doubt([pick])}`);

  const close = rivals.filter((rival) => !against[rival].isSignificant);
  const behind = rivals.filter((rival) => against[rival].isSignificant);
  if (close.length === 0)
    return because(`its lead over ${behind.length > 1 ? "every other tree" : names(...behind)} is real`);
  if (close.every((rival) => scoresTheSame(against[rival]))) {
    const rest = behind.length > 0 ? `, and really beat ${names(...behind)}` : "";
    return {
      stress: `Use ${shortListOf(labels([leader, ...close]), "disjunction")}`,
      rest: `: they score the same${rest}.`,
    };
  }
  if (behind.length > 0)
    return because(
      `it really beats ${names(...behind)}, but its lead over ${names(...close)} ${doubt(close)}`,
    );
  return because(
    `it does best in cross-validation, but its lead over ${close.length > 1 ? "the others" : names(...close)} ${doubt(close)}`,
  );
}

function figuresBehind(
  { tested, order, pick, borderline }: Outcome,
  plan: FoldPlan,
  metric: ShownMetric,
): string {
  const [leader, runnerUp = leader] = order;
  const shown = new Set([pick ?? borderline ?? leader, pick === leader ? runnerUp : leader]);
  const figure = (index: number): string => formatScore(tested[index].card.score, metric);
  const figures = [...shown].map((index) => `${tested[index].label} ${figure(index)}`);
  return `${scoreName(metric)} in ${describePlan(plan)}: ${figures.join(", ")}, baseline ${figure(tested.length - 1)}.`;
}

/** The pick in the terms of someone who has to act on it, where the trees are about one class. */
function whatItCatches(picked: Standing | undefined, { positive = "" }: Study): string {
  if (picked?.trial?.recall === undefined) return "";
  const { recall, precision } = picked.card;
  if (Number.isNaN(recall + precision)) return "";
  return ` ${picked.label} catches ${formatShare(recall)} of ${quoted(positive)}, and ${formatShare(precision)} of its alarms are right.`;
}
