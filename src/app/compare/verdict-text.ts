import { mean } from "../../evaluate/metrics.ts";
import { scoreSign } from "../../evaluate/score.ts";
import { BASELINE } from "../../learners/baseline.ts";
import type { Task } from "../../table/dataset.ts";
import type { Entrant } from "./entrants.ts";
import type { Folds, Outcome } from "./use-folds.ts";
import { describeBaseline, describePlan, formatScore, listOf, scoreName } from "./wording.ts";

/** One sentence, of which the first part is stressed. */
export interface Headline {
  stress: string;
  rest: string;
}

/** What can be said before any test. */
export function provisionalHeadline(entrants: Entrant[], task: Task): Headline {
  const scores = entrants.map(({ trial }) => scoreSign(task) * (trial.testScore ?? trial.trainScore));
  const best = Math.max(...scores);
  const leaders = entrants.filter((_, index) => scores[index] === best).map(({ label }) => label);
  const figure = `${task === "regression" ? "an RMSE of " : ""}${formatScore(Math.abs(best), task)}`;
  const rows = entrants[0].trial.testScore === null ? "training" : "held-out";
  if (leaders.length === entrants.length) {
    const stress = leaders.length === 1 ? `${leaders[0]} scores` : "Every tree scores";
    return { stress, rest: ` ${figure} on the ${rows} rows.` };
  }
  return {
    stress: `${listOf(leaders)} ${leaders.length === 1 ? "leads" : "lead"}`,
    rest: ` on the ${rows} rows, with ${figure}.`,
  };
}

export function finalHeadline({ tested, contrasts, verdict }: Outcome, task: Task): Headline {
  const { leader, choice, close, behind, beatsBaseline } = verdict;
  const names = (indices: number[]): string => listOf(indices.map((index) => tested[index].label));
  if (!beatsBaseline)
    return { stress: "No tree is clearly better", rest: ` than ${describeBaseline(task)}.` };

  const stress = `Use ${tested[choice].label}`;
  const because = (reason: string): Headline => ({ stress, rest: `: ${reason}.` });
  if (tested.length === 1) return because(`it really is better than ${describeBaseline(task)}`);
  if (choice !== leader)
    return because(`it is smaller than ${tested[leader].label}, whose lead over it could be chance`);
  if (close.length === 0)
    return because(`its lead over ${behind.length > 1 ? "every other tree" : names(behind)} is real`);
  if (close.every((rival) => contrasts[leader][rival].error === 0 && contrasts[leader][rival].lead === 0)) {
    const rest = behind.length > 0 ? `, and really beat ${names(behind)}` : "";
    const equals = [leader, ...close].map((index) => tested[index].label);
    return { stress: `Use ${listOf(equals, "disjunction")}`, rest: `: they score the same${rest}.` };
  }
  if (behind.length === 0)
    return because(
      `it does best in cross-validation, but its lead over ${close.length > 1 ? "the others" : names(close)} could be chance`,
    );
  return because(`it really beats ${names(behind)}, but its lead over ${names(close)} could be chance`);
}

/** The figures behind the headline. */
export function finalEvidence(
  { plan, cards, failures }: Folds,
  { tested, contrasts, verdict }: Outcome,
  task: Task,
): string {
  const { leader, choice, close, behind, beatsBaseline } = verdict;
  const figure = (id: string): string =>
    formatScore(mean((cards.get(id) ?? []).map(({ score }) => score)), task);
  const [runnerUp] = [...close, ...behind].sort(
    (a, b) => contrasts[leader][a].lead - contrasts[leader][b].lead,
  );
  const shown = beatsBaseline
    ? new Set([choice, leader, choice === leader ? (runnerUp ?? leader) : leader])
    : [leader];
  const figures = [...shown].map((index) => `${tested[index].label} ${figure(tested[index].id)}`);
  const leftOut =
    failures.length > 0
      ? ` ${listOf(failures.map(({ label }) => label))} failed on a fold and took no part.`
      : "";
  return `${scoreName(task)} in ${plan && describePlan(plan)}: ${figures.join(", ")}, baseline ${figure(BASELINE.id)}.${leftOut}`;
}
