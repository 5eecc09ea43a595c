import { useMemo } from "react";
import { type Contrast, contrastAll } from "../../evaluate/contrasts.ts";
import type { Scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import { DEFAULT_FIT_OPTIONS } from "../../learners/learner.ts";
import type { FoldRequest } from "../../runtime/analysis/validating.ts";
import type { Plan } from "../../study/cross-validation.ts";
import type { Problem } from "../../study/problem.ts";
import { reachVerdict, type Verdict } from "../../study/verdict.ts";
import type { Answer } from "../store/use-query.ts";
import { useBackground } from "./background.ts";
import { type Contest, type Entrant, useIsGrowing } from "./entrants.ts";

export type Runner = Pick<Entrant, "id" | "label" | "options">;

const BASELINE_RUNNER: Runner = {
  id: BASELINE.id,
  label: BASELINE.label,
  options: DEFAULT_FIT_OPTIONS,
};

/** A cross-validation as far as it has got. */
export interface Folds {
  plan?: Plan;
  /** Why nothing can be cross-validated. */
  error?: string;
  done: number;
  total: number;
  /** By id, the baseline's too: one scorecard for each fold that everyone has finished. */
  cards: Map<string, Scorecard[]>;
  /** The entrants that failed on a fold, and so take no part. */
  failures: { label: string; error: string }[];
  /** Set only after the last fold, since a test that is watched until it passes proves nothing. */
  outcome?: Outcome;
}

export interface Outcome {
  tested: Entrant[];
  /** In the order of `tested`, and then the baseline. */
  contrasts: Contrast[][];
  verdict: Verdict;
}

export function usePlan(problem: Problem): Answer<Plan> {
  return useBackground(
    "planFolds",
    useMemo(() => [problem], [problem]),
  )[0];
}

/** Fold by fold, so that everyone advances together. */
export function foldRequests(problem: Problem, runners: Runner[], folds: number): FoldRequest[] {
  return Array.from({ length: folds }).flatMap((_, fold) =>
    runners.map(({ id, options }) => ({ problem, learner: id, options, fold })),
  );
}

/**
 * Sorts the answers to `foldRequests` by runner. To keep their means comparable it keeps only the folds that
 * everyone has finished, except that the first fold's answers count as they come.
 */
export function collate<Data>(
  answers: Answer<Data>[],
  runners: number,
): { done: number; results: Answer<Data[]>[] } {
  const byRunner = Array.from({ length: runners }, (_, runner) =>
    answers.filter((_, index) => index % runners === runner),
  );
  const errors = byRunner.map((own) => own.find(({ error }) => error !== undefined)?.error);
  const folds = answers.length / runners;
  const isDone = (fold: number): boolean =>
    byRunner.every((own, runner) => own[fold].data !== undefined || errors[runner] !== undefined);
  let done = 0;
  while (done < folds && isDone(done)) done++;
  const results = byRunner.map((own, runner) =>
    errors[runner] === undefined
      ? { data: own.slice(0, Math.max(done, 1)).flatMap(({ data }) => (data ? [data] : [])) }
      : { error: errors[runner] },
  );
  return { done, results };
}

export function useFolds({ study, entrants }: Contest): Folds {
  const { problem, task } = study;
  const { data: plan, error } = usePlan(problem);
  const total = plan ? plan.folds * plan.repeats : 0;
  const runners = useMemo(() => [...entrants, BASELINE_RUNNER], [entrants]);
  const answers = useBackground(
    "scoreFold",
    useMemo(() => foldRequests(problem, runners, total), [problem, runners, total]),
  );
  const isGrowing = useIsGrowing();

  return useMemo(() => {
    const { done, results } = collate(answers, runners.length);
    const folds: Folds = { plan, error, done, total, cards: new Map(), failures: [] };
    for (const [index, { id, label }] of runners.entries()) {
      const { data = [], error } = results[index];
      if (error === undefined)
        folds.cards.set(
          id,
          data.map(({ test }) => test),
        );
      else folds.failures.push({ label, error });
    }
    if (!plan || done < total || isGrowing) return folds;

    const tested = entrants.filter(({ id }) => folds.cards.has(id));
    if (tested.length === 0 || !folds.cards.has(BASELINE.id))
      return { ...folds, error: folds.failures[0].error };
    if (total < 2) return { ...folds, error: "The rows make only one fold." };
    const contrasts = contrastAll(
      [...folds.cards.values()].map((cards) => cards.map(({ score }) => score)),
      task,
      plan,
    );
    const verdict = reachVerdict(
      contrasts,
      tested.map(({ trial }) => trial.leaves),
    );
    return { ...folds, outcome: { tested, contrasts, verdict } };
  }, [answers, runners, entrants, plan, error, total, task, isGrowing]);
}
