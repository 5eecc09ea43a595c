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

/**
 * Scores every entry fold by fold, so that all advance together and their means can be compared on the way.
 * Only the first fold's results are shown as they come. An entry that fails drops out, and stops no other.
 */
export async function crossValidate<Entry, Result>(
  run: Executor,
  {
    entries,
    score,
    firstRepeatOnly,
  }: {
    entries: Entry[];
    score: (entry: Entry, fold: number) => Promise<Result>;
    firstRepeatOnly?: boolean;
  },
  { signal, onChange }: Watcher<Folds<Result>>,
): Promise<Folds<Result>> {
  // A search that is cut short still gives a tree, whose score must not count.
  const attempt = async <T>(work: Promise<T>): Promise<{ value: T } | { error: string }> => {
    const outcome = await work.then(
      (value) => ({ value }),
      (error) => ({ error: messageOf(error) }),
    );
    signal?.throwIfAborted();
    return outcome;
  };
  const planned = await attempt(run("planFolds", undefined));
  if ("error" in planned) return { ...noFolds(entries), error: planned.error };

  const plan = firstRepeatOnly ? { ...planned.value, repeats: 1 } : planned.value;
  let folds: Folds<Result> = { ...noFolds(entries), plan, total: plan.folds * plan.repeats };
  onChange?.(folds);
  for (let fold = 0; fold < folds.total; fold++) {
    for (const [index, entry] of entries.entries()) {
      const { results, error } = folds.entries[index];
      if (error !== undefined) continue;
      const scored = await attempt(score(entry, fold));
      const next = "error" in scored ? { results: [], ...scored } : { results: [...results, scored.value] };
      folds = { ...folds, entries: folds.entries.with(index, next) };
      if (fold === 0) onChange?.(folds);
    }
    folds = { ...folds, done: fold + 1 };
    onChange?.(folds);
  }
  return folds;
}
