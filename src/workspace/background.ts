import { abortable } from "../core/abortable.ts";
import { nextTask } from "../core/pacer.ts";
import type { Queries, QueryName, Question } from "../runtime/workers/queries.ts";
import type { TimeShare } from "../runtime/workers/queue.ts";
import type { TableHandle } from "../runtime/workers/table-handle.ts";
import type { Executor } from "../study/compare/jobs.ts";
import { NO_LIMITS } from "../study/problem/configuration.ts";
import type { Problem } from "../study/problem/problem.ts";
import { isFitting, isSame, type Store, type WorkspaceState } from "./state.ts";

/** The jobs that take dozens of fits between them. Their requests must be small JSON, to be keys to their answers. */
const IN_BACKGROUND: QueryName[] = [
  "planFolds",
  "scoreFold",
  "scoreEnsembles",
  "scoreForest",
  "findOptimum",
  "mapRegrown",
];

interface SharedAnswer {
  answer: Promise<unknown>;
  askers: number;
  job: AbortController;
}

/**
 * Pauses a workspace's background jobs while it has trees to fit, and remembers their answers, so that changing one
 * learner repeats only that learner's jobs.
 */
export class Background {
  readonly #answers = new Map<string, SharedAnswer>();

  constructor(store: Store) {
    store.subscribe((state, before) => {
      const [now, then] = [state, before].map(({ table, study }) => [
        table?.id,
        { ...study?.problem, ...NO_LIMITS },
      ]);
      if (state.study !== before.study && !isSame(now, then)) this.#answers.clear();
      state.table?.pause(state.isPaused || isBusy(state));
      if (state.isPaused && isBusy(state) && !isBusy(before)) store.setState({ isPaused: false });
    });
  }

  /** Runs one view's jobs until `signal` aborts. */
  executor(table: TableHandle, problem: Problem, signal: AbortSignal): Executor<Queries> {
    const share = { spentMs: 0 };
    // A job's options carry the limits. Without them in its problem too, its answer outlasts a change to them.
    const unlimited = { ...problem, ...NO_LIMITS };
    const run = (name: QueryName, request: Question["request"]): Promise<unknown> =>
      IN_BACKGROUND.includes(name)
        ? this.#ask(table, { name, problem: unlimited, request }, share, signal)
        : table.query({ name, problem, request }, { signal });
    return run as Executor<Queries>;
  }

  async #ask(
    table: TableHandle,
    question: Question,
    share: TimeShare,
    signal: AbortSignal,
  ): Promise<unknown> {
    signal.throwIfAborted();
    const key = JSON.stringify([table.id, question]);
    let shared = this.#answers.get(key);
    if (!shared) {
      const job = new AbortController();
      shared = { answer: table.query(question, { signal: job.signal, share }), askers: 0, job };
      this.#answers.set(key, shared);
      // A failure is not remembered, since its cause, such as a model that did not load, may pass.
      shared.answer.catch(() => this.#answers.delete(key));
    }
    shared.askers++;
    return abortable(shared.answer, signal).finally(() => void leave(shared));
  }
}

/** Cancels a job that nobody waits for. A view that is drawn afresh asks again within a task, and so keeps its job. */
async function leave(shared: SharedAnswer): Promise<void> {
  await nextTask();
  if (--shared.askers === 0) shared.job.abort();
}

function isBusy(state: WorkspaceState): boolean {
  return state.reading !== null || isFitting(state);
}
