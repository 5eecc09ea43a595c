import { messageOf } from "../../core/input-error.ts";
import type { Executor } from "./jobs.ts";
import type { FoldPlan } from "./plan.ts";

/** How the caller follows work that has something to show before it ends. */
export interface Watcher<Partial> {
  signal?: AbortSignal;
  onChange?: (soFar: Partial) => void;
}

/** A cross-validation as far as it has got. */
export interface Folds<Result> {
  plan?: FoldPlan;
  /** Why nothing can be cross-validated. */
  error?: string;
  /** The folds that every entry has finished. */
  done: number;
  total: number;
  /** For each entry, its result on each of those folds, or why it failed on one. */
  entries: { results: Result[]; error?: string }[];
}

export function noFolds<Result>(entries: unknown[]): Folds<Result> {
  return { done: 0, total: 0, entries: entries.map(() => ({ results: [] })) };
}

export interface Scoring<Entry, Result> {
  entries: Entry[];
  score: (entry: Entry, fold: number) => Promise<Result>;
  firstRepeatOnly?: boolean;
  /** Asked after each repeat from the second on. If so, the rest are not run. */
  isSettled?: (soFar: Folds<Result>, plan: FoldPlan) => boolean;
}

/** It takes two repeats to see how much a shuffle matters, and for two trees to be asked about the same unseen row. */
const FEWEST_REPEATS = 2;
/** About how many jobs the executor is given at once: enough to keep every worker busy behind a slow one. */
const JOBS_AHEAD = 70;

/**
 * Scores every entry fold by fold, so that all advance together and their means can be compared on the way.
 * Results are taken in order, whatever the order in which they come, and only the first fold's are shown one by one.
 * An entry that fails drops out, and stops no other.
 */
export async function crossValidate<Entry, Result>(
  run: Executor,
  { entries, score, firstRepeatOnly, isSettled }: Scoring<Entry, Result>,
  { signal, onChange }: Watcher<Folds<Result>>,
): Promise<Folds<Result>> {
  const planned = await attempt(run("planFolds", undefined));
  signal?.throwIfAborted();
  if ("error" in planned) return { ...noFolds(entries), error: planned.error };

  const plan = firstRepeatOnly ? { ...planned.value, repeats: 1 } : planned.value;
  const mayStop = isSettled !== undefined && plan.repeats > FEWEST_REPEATS;
  let folds: Folds<Result> = {
    ...noFolds(entries),
    plan: { ...plan, mayStop },
    total: plan.folds * plan.repeats,
  };
  const started: (Promise<Attempt<Result>> | undefined)[][] = [];
  const start = (fold: number) =>
    entries.map((entry, index) =>
      folds.entries[index].error === undefined ? attempt(score(entry, fold)) : undefined,
    );

  onChange?.(folds);
  for (let fold = 0; fold < folds.total; fold++) {
    const repeats = Math.max(FEWEST_REPEATS, Math.floor(fold / plan.folds) + 1);
    const sureToRun = Math.min(folds.total, repeats * plan.folds);
    while (started.length < Math.min(sureToRun, fold + JOBS_AHEAD / entries.length))
      started.push(start(started.length));

    for (const [index, job] of started[fold].entries()) {
      const { results, error } = folds.entries[index];
      if (!job || error !== undefined) continue;
      const scored = await job;
      signal?.throwIfAborted(); // A search that is cut short still gives a tree, whose score must not count.
      const next = "error" in scored ? { results: [], ...scored } : { results: [...results, scored.value] };
      folds = { ...folds, entries: folds.entries.with(index, next) };
      if (fold === 0) onChange?.(folds);
    }
    const done = fold + 1;
    folds = { ...folds, done };
    if (done === sureToRun && (done === folds.total || isSettled?.(folds, plan)))
      folds = { ...folds, plan: { ...plan, repeats: done / plan.folds }, total: done };
    onChange?.(folds);
  }
  return folds;
}

type Attempt<T> = { value: T } | { error: string };

function attempt<T>(work: Promise<T>): Promise<Attempt<T>> {
  return work.then(
    (value) => ({ value }),
    (error) => ({ error: messageOf(error) }),
  );
}
