import { availableParallelism } from "node:os";
import type { FitContext } from "../../learners/learner.ts";
import { directExecutor, type Executor, foldRowsOf } from "../../study/compare/jobs.ts";
import type { Prepared } from "../../study/problem/problem.ts";
import { MOST_CELLS } from "../workers/protocol.ts";
import { startThread, type Thread } from "./thread.ts";

/** A thread spends up to a second loading and compiling its code, so it must have this much work waiting. */
const WORK_FOR_A_THREAD_MS = 2000;
const CHECK_EVERY_MS = 1000;
const MOST_THREADS = 8;

type Context = FitContext & Required<Pick<FitContext, "signal" | "loadModel">>;

/**
 * An executor for Node. It runs jobs in this thread until enough folds are waiting to pay for others. From then on
 * this one takes no folds, so that it is free to run the model for all.
 */
export class Threads {
  readonly #prepared: Prepared;
  readonly #context: Context;
  readonly #here: Executor;
  readonly #waiting: ((lane: Executor) => Promise<void>)[] = [];
  readonly #threads: Thread[] = [];
  readonly #timer = setInterval(() => this.#startThreads(), CHECK_EVERY_MS).unref();
  #idle: Executor[];
  /** Since this thread was last idle. */
  #pace = { since: 0, started: 0 };

  constructor(prepared: Prepared, context: Context) {
    this.#prepared = prepared;
    this.#context = context;
    this.#here = directExecutor(prepared, context);
    this.#idle = [this.#here];
    context.signal.addEventListener("abort", () => this.close());
  }

  readonly run: Executor = (name, request) => {
    if (!request || !("fold" in request)) return this.#here(name, request);
    if (this.#idle.length > 0) this.#pace = { since: performance.now(), started: 0 };
    return new Promise((resolve, reject) => {
      this.#waiting.push((lane) => lane(name, request).then(resolve, reject));
      this.#advance();
    });
  };

  close(): void {
    clearInterval(this.#timer);
    for (const thread of this.#threads) thread.stop();
  }

  #advance(): void {
    for (const job of this.#waiting.splice(0, this.#idle.length)) {
      const lane = this.#idle.pop() as Executor;
      this.#pace.started++;
      void job(lane).then(() => {
        if (lane !== this.#here || this.#threads.length === 0) this.#idle.push(lane);
        this.#advance();
      });
    }
  }

  #startThreads(): void {
    const { since, started } = this.#pace;
    const spentMs = performance.now() - since;
    if (this.#waiting.length === 0 || spentMs < CHECK_EVERY_MS / 2) return;
    const rows = foldRowsOf(this.#prepared);
    const count = Math.min(
      MOST_THREADS,
      availableParallelism(),
      this.#waiting.length,
      Math.floor(MOST_CELLS / (rows.data.rows * rows.data.features.length)),
      Math.floor((this.#waiting.length * spentMs) / started / WORK_FOR_A_THREAD_MS),
    );
    if (count < 2) return;
    clearInterval(this.#timer);
    while (this.#threads.length < count) {
      const thread = startThread(rows, this.#context.loadModel);
      this.#threads.push(thread);
      // A thread that ends, as for lack of memory, costs only speed.
      this.#idle.push((name, request) =>
        thread
          .run(name, request)
          .catch((error) => (thread.ended.aborted ? this.#here(name, request) : Promise.reject(error))),
      );
    }
    this.#advance();
  }
}
