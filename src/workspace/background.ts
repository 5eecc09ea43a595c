import { abortable } from "../core/abortable.ts";
import { nextTask } from "../core/pacer.ts";
import type { Queries, QueryName, Question } from "../runtime/workers/queries.ts";
import type { TableHandle } from "../runtime/workers/table-handle.ts";
import type { Executor } from "../study/compare/jobs.ts";
import { NO_LIMITS } from "../study/problem/configuration.ts";
import type { Problem } from "../study/problem/problem.ts";
import type { Store } from "./state.ts";
import { isGrowing, isSame, type WorkspaceState } from "./state.ts";

/** One part of the page that wants results, for as long as its signal lasts. */
export interface Subscription {
  table: TableHandle;
  signal: AbortSignal;
  /** What its jobs have taken so far. */
  spentMs: number;
}

/** The jobs that take dozens of fits between them, and so yield to the trees on screen. */
const IN_BACKGROUND = new Set<QueryName>([
  "planFolds",
  "scoreFold",
  "scoreEnsembles",
  "findOptimum",
  "mapRegrown",
]);

interface Waiting {
  key: string;
  question: Question;
  subscription: Subscription;
  settle: (answer: Promise<unknown>) => void;
}

/**
 * Work that nobody is waiting on to see a tree. It runs one job at a time, gives way the moment a tree
 * needs fitting, and remembers its answers, so that changing one learner repeats only that learner's jobs.
 */
export class Background {
  readonly #store: Store;
  readonly #answers = new Map<string, { answer: Promise<unknown>; hasFailed: boolean }>();
  readonly #waiting = new Set<Waiting>();
  #running: { key: string; controller: AbortController } | undefined;

  constructor(store: Store) {
    this.#store = store;
    store.subscribe((state, before) => {
      const [now, then] = [state, before].map(({ table, study }) => [
        table?.id,
        { ...study?.problem, ...NO_LIMITS },
      ]);
      if (state.study !== before.study && !isSame(now, then)) this.#answers.clear();
      if (isBusy(state) && !isBusy(before)) {
        // Whatever mends a tree, such as a model that now loads, may mend its folds too.
        for (const [key, { hasFailed }] of this.#answers) if (hasFailed) this.#answers.delete(key);
        if (state.isPaused) store.setState({ isPaused: false });
      }
      if (mayRun(state) !== mayRun(before)) this.#advance();
    });
  }

  executor(table: TableHandle, problem: Problem, signal: AbortSignal): Executor<Queries> {
    const subscription = this.subscribe(table, signal);
    // A job's options carry the limits. Without them in its problem too, its answer outlasts a change to them.
    const unlimited = { ...problem, ...NO_LIMITS };
    const run = (name: QueryName, request: Question["request"]): Promise<unknown> => {
      const question = { name, problem, request };
      if (IN_BACKGROUND.has(name)) return this.ask({ ...question, problem: unlimited }, subscription);
      return name === "fit" ? table.queue(question, { signal }) : table.query(question, { signal });
    };
    return run as Executor<Queries>;
  }

  /** A new subscription starts level with the others, however long they have had. */
  subscribe(table: TableHandle, signal: AbortSignal): Subscription {
    const least = Math.min(...[...this.#waiting].map(({ subscription }) => subscription.spentMs));
    return { table, signal, spentMs: least === Infinity ? 0 : least };
  }

  /** The question must be small JSON, since it is also the key to its answer. */
  ask(question: Question, subscription: Subscription): Promise<unknown> {
    const key = JSON.stringify([subscription.table.id, question]);
    const known = this.#answers.get(key);
    if (known) return abortable(known.answer, subscription.signal);

    let waiting: Waiting;
    const answer = new Promise((settle) => {
      waiting = { key, question, subscription, settle };
      this.#waiting.add(waiting);
    });
    this.#advanceSoon();
    return abortable(answer, subscription.signal).finally(() => {
      if (this.#waiting.delete(waiting)) this.#advanceSoon();
    });
  }

  /** Whoever has just been answered, or has just replaced a subscription, gets to ask before a job is chosen. */
  #advanceSoon(): void {
    void nextTask().then(() => this.#advance());
  }

  #advance(): void {
    const waiting = mayRun(this.#store.getState()) ? [...this.#waiting] : [];
    if (waiting.some(({ key }) => key === this.#running?.key)) return;
    this.#running?.controller.abort();
    this.#running = undefined;
    // Sharing out time, not turns, keeps one view's long jobs from starving another's short ones.
    const [next] = waiting.sort((a, b) => a.subscription.spentMs - b.subscription.spentMs);
    if (next) void this.#run(next);
  }

  async #run({ key, question, subscription }: Waiting): Promise<void> {
    const controller = new AbortController();
    this.#running = { key, controller };
    const started = performance.now();
    const answer = subscription.table.queue(question, { signal: controller.signal, background: true });
    const [{ status }] = await Promise.allSettled([answer]);
    if (controller.signal.aborted) return;

    this.#running = undefined;
    subscription.spentMs += performance.now() - started;
    this.#answers.set(key, { answer, hasFailed: status === "rejected" });
    for (const waiting of this.#waiting) {
      if (waiting.key !== key) continue;
      this.#waiting.delete(waiting);
      waiting.settle(answer);
    }
    this.#advanceSoon();
  }
}

function isBusy(state: WorkspaceState): boolean {
  return state.reading !== null || isGrowing(state);
}

function mayRun(state: WorkspaceState): boolean {
  return !isBusy(state) && !state.isPaused;
}
