import { useEffect, useMemo } from "react";
import { create } from "zustand";
import { messageOf } from "../../core/input-error.ts";
import type { ArgsOf, QueryName, ResultOf } from "../../runtime/queries/index.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import { type AppState, useApp } from "../store/state.ts";
import type { Answer } from "../store/use-query.ts";

/*
 * Work that nobody is waiting on to see a tree. It runs one job at a time, gives way the moment a tree
 * needs fitting, and remembers its answers, so that changing one learner repeats only that learner's jobs.
 */

interface Job {
  key: string;
  name: QueryName;
  args: ArgsOf<QueryName>;
}

/** The jobs that one part of the page is waiting for, in the order that it wants them. */
interface Wish {
  jobs: Job[];
  spentMs: number;
}

interface Background {
  answers: ReadonlyMap<string, Answer<unknown>>;
  stopped: boolean;
}

const REDRAW_MS = 150;

export const useBackgroundStore = create<Background>(() => ({ answers: new Map(), stopped: false }));
const answers = new Map<string, Answer<unknown>>();
const wishes = new Set<Wish>();
let running: { key: string; controller: AbortController } | undefined;
let redraw: ReturnType<typeof setTimeout> | undefined;

/** The answer to each request, filling in as they arrive. Memoise `requests`, which must be JSON. */
export function useBackground<Name extends QueryName>(
  name: Name,
  requests: ArgsOf<Name>[],
): Answer<ResultOf<Name>>[] {
  const jobs = useMemo(() => jobsFor(name, requests), [name, requests]);
  useEffect(() => wishFor(jobs), [jobs]);
  const known = useBackgroundStore((state) => state.answers);
  return useMemo(
    () => jobs.map(({ key }) => (known.get(key) ?? {}) as Answer<ResultOf<Name>>),
    [jobs, known],
  );
}

export function jobsFor<Name extends QueryName>(name: Name, requests: ArgsOf<Name>[]): Job[] {
  return requests.map((args) => ({ key: JSON.stringify([name, args]), name, args }));
}

/** Has the jobs run, until the function that it returns is called. */
export function wishFor(jobs: Job[]): () => void {
  const wish = { jobs, spentMs: 0 };
  for (const other of wishes) other.spentMs = 0;
  wishes.add(wish);
  queueMicrotask(advance);
  return () => {
    wishes.delete(wish);
    // A render that replaces one wish with another must not cancel the job that both hold.
    queueMicrotask(advance);
  };
}

export function useIsStopped(): boolean {
  return useBackgroundStore((state) => state.stopped);
}

/** Stopping keeps what is done, and lasts until the next fit. */
export function setStopped(stopped: boolean): void {
  useBackgroundStore.setState({ stopped });
  advance();
}

useApp.subscribe((state, before) => {
  if (state.table !== before.table || state.study !== before.study) {
    cancel();
    answers.clear();
    publish();
  }
  if (isFitting(state) === isFitting(before)) return;
  if (isFitting(state)) {
    // Whatever mends a tree, such as a model that now loads, may mend its folds too.
    for (const [key, { error }] of answers) if (error) answers.delete(key);
    useBackgroundStore.setState({ stopped: false });
    publish();
  }
  advance();
});

function isFitting({ reading, panels }: AppState): boolean {
  return reading !== null || panels.some((panel) => panel.state === "running");
}

function advance(): void {
  const state = useApp.getState();
  const mayRun = !isFitting(state) && !useBackgroundStore.getState().stopped;
  const isWanted = (key: string): boolean =>
    [...wishes].some(({ jobs }) => jobs.some((job) => job.key === key));
  if (running && !(mayRun && isWanted(running.key))) cancel();
  if (running || !mayRun || !state.table) return;

  // Sharing out time, not turns, keeps one view's long jobs from starving another's short ones.
  for (const wish of [...wishes].sort((a, b) => a.spentMs - b.spentMs)) {
    const job = wish.jobs.find(({ key }) => !answers.has(key));
    if (!job) continue;
    run(state.table, job, wish);
    return;
  }
  if (redraw) publish();
}

async function run(table: TableHandle, { key, name, args }: Job, wish: Wish): Promise<void> {
  const controller = new AbortController();
  running = { key, controller };
  const started = performance.now();
  const answer = await table.queue(name, args, { signal: controller.signal, background: true }).then(
    (data) => ({ data }),
    (error) => ({ error: messageOf(error) }),
  );
  if (controller.signal.aborted) return;
  running = undefined;
  if (table.closed.aborted) return;
  wish.spentMs += performance.now() - started;
  answers.set(key, answer);
  redraw ??= setTimeout(publish, REDRAW_MS);
  advance();
}

function cancel(): void {
  running?.controller.abort();
  running = undefined;
}

function publish(): void {
  clearTimeout(redraw);
  redraw = undefined;
  useBackgroundStore.setState({ answers: new Map(answers) });
}
