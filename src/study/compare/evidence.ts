// The figures below the verdict. Each sentence says which rows its figures come from, since the cards show others.
import { scoreSign } from "../../evaluate/metric-kinds.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, formatShare } from "../../tree/format.ts";
import type { Study } from "../problem/problem.ts";
import { describePlan, formatScore, listOf, scoreName } from "../wording.ts";
import { figureOf } from "./headline.ts";
import type { FoldPlan } from "./plan.ts";
import type { Reference } from "./reference.ts";
import type { Leaderboard, Outcome, Standing } from "./standings.ts";

export function evidenceOn(
  outcome: Outcome,
  plan: FoldPlan,
  { failures }: Leaderboard,
  study: Study,
): string[] {
  const { tested, pick, alternative } = outcome;
  const sentences = onFolds(outcome, plan, study);
  const { trial } = pick === undefined ? {} : tested[pick];
  if (trial && study.testFile !== undefined)
    sentences.push(
      `On the ${countOf(study.testRows, "row")} of ${study.testFile}, its tree scores ${figureOf(trial, study)}.`,
    );
  if (alternative !== undefined) {
    const leaves = countOf(outcome.entrants[alternative].leaves, "leaf", "leaves");
    sentences.push(`For a smaller tree, ${tested[alternative].label} does about as well with ${leaves}.`);
  }
  if (failures.length > 0)
    sentences.push(`${listOf(failures.map(({ label }) => label))} failed on a fold and took no part.`);
  return sentences;
}

/** Where a rule is asked for, what it really catches comes first. */
function onFolds({ tested, order, pick, borderline }: Outcome, plan: FoldPlan, study: Study): string[] {
  const { metric } = study;
  const [leader, runnerUp = leader] = order;
  const first = pick ?? borderline ?? leader;
  const figure = (index: number): string => formatScore(tested[index].card.score, metric);
  const figures = [...new Set([first, pick === leader ? runnerUp : leader])].map(
    (index) => `${tested[index].label} ${figure(index)}`,
  );
  const scores = `${figures.join(", ")}, baseline ${figure(order.length)}.`;
  const catches = whatItCatches(tested[first], study);
  if (catches && metric === "specificityAtRecall") return [`In ${describePlan(plan)}, ${catches}.`];
  if (catches && metric === "recallAtShare")
    return [`In ${describePlan(plan)}, ${catches}.`, `${scoreName(metric)}: ${scores}`];
  const sentence = `${scoreName(metric)} in ${describePlan(plan)}: ${scores}`;
  return catches && pick !== undefined ? [sentence, `In those folds ${catches}.`] : [sentence];
}

/** A learner in the terms of someone who has to act on it, where the trees are about one class. */
function whatItCatches(
  { label, trial, card }: Standing,
  { metric, positive = "" }: Study,
): string | undefined {
  const { recall, precision, specificity, flagged } = card;
  if (trial?.recall === undefined || Number.isNaN(recall + precision)) return undefined;
  const catches = `${label} catches ${formatShare(recall)} of ${quoted(positive)}`;
  const flags = `${formatShare(flagged)} of the rows`;
  if (metric === "specificityAtRecall")
    return `${catches} with a specificity of ${formatShare(specificity)}, and flags ${flags}`;
  const how = metric === "recallAtShare" || metric === "auc" ? ` by flagging ${flags}` : "";
  return `${catches}${how}, and ${formatShare(precision)} of its alarms are right`;
}

/** What the forest scores, and what share of its lead over the baseline the pick keeps. */
export function describeReference(
  { mean, sampledRows, error }: Reference,
  { tested, order, pick }: Outcome,
  { metric }: Study,
): string {
  if (error !== undefined) return `The forest failed. ${error}`;
  const forest = sampledRows === undefined ? "A forest" : `A forest grown on ${countOf(sampledRows, "row")}`;
  const figure = formatScore(mean, metric);
  // Under a recall to reach, the other sentences give rates and no score.
  const scores = `scores ${figure}${metric === "specificityAtRecall" ? " in the leaderboard" : ""}`;
  if (pick === undefined) return `${forest} ${scores}.`;
  const lead = (score: number): number => scoreSign(metric) * (score - tested[order.length].card.score);
  const { label, card } = tested[pick];
  if (lead(card.score) >= lead(mean)) return `${forest} ${scores}, which is no better.`;
  return `${forest} ${scores}, and ${label} keeps ${formatShare(lead(card.score) / lead(mean))} of its lead over the baseline.`;
}
