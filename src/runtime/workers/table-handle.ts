import { abortable } from "../../core/abortable.ts";
import type { Progress } from "../../learners/learner.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import type { LikelyTarget } from "../../table/infer/likely-target.ts";
import type { BrowserModel } from "../model/client.ts";
import type { Pool } from "./pool.ts";
import { poolSize } from "./pool-size.ts";
import type { TableInfo, TableSource } from "./protocol.ts";
import type { QueryName, Question, ResultOf } from "./queries.ts";
import { retryAfterCrash } from "./retry.ts";
import type { JobOptions, TableKey } from "./table-worker.ts";

export interface QueueOptions extends JobOptions<Progress> {
  /** Lets every job that is not in the background go first. */
  background?: boolean;
  /** After an abort, waits for what the query has to give, such as a search's best tree so far. */
  keepPartial?: boolean;
}

const RANK = { resumed: 0, foreground: 1, background: 2 };

/** A table that lives in workers. Aborting a job's signal, or closing the table, rejects the job at once. */
export class TableHandle {
  readonly id: number;
  readonly source: TableSource;
  readonly info: TableInfo;
  /** How many workers may hold a copy. */
  readonly lanes: number;
  readonly #pool: Pool;
  readonly #openModel: () => Promise<BrowserModel>;
  readonly #life = new AbortController();

  constructor({ id, source }: TableKey, info: TableInfo, pool: Pool, openModel: () => Promise<BrowserModel>) {
    this.id = id;
    this.source = source;
    this.info = info;
    this.lanes = poolSize(info.rows * info.columns.length, navigator.hardwareConcurrency);
    this.#pool = pool;
    this.#openModel = openModel;
  }

  get closed(): AbortSignal {
    return this.#life.signal;
  }

  /** For light work. It starts at once, between the pauses of whatever else is running. */
  query<Name extends QueryName>(
    question: Question<Name>,
    { signal: given, onProgress }: JobOptions<Progress> = {},
  ): Promise<ResultOf<Name>> {
    const signal = this.#untilClosed(given);
    const job = { signal, onProgress, openModel: this.#openModel };
    const result = retryAfterCrash(() => this.#pool.worker(0).query(this, question, job));
    return abortable(result, signal) as Promise<ResultOf<Name>>;
  }

  /** For heavy work. It waits until it can have a worker to itself. */
  queue<Name extends QueryName>(
    question: Question<Name>,
    options: QueueOptions = {},
  ): Promise<ResultOf<Name>> {
    const signal = this.#untilClosed(options.signal);
    const result = retryAfterCrash(() => this.#runAlone(question, { ...options, signal }));
    return abortable(result, options.keepPartial ? this.closed : signal) as Promise<ResultOf<Name>>;
  }

  suggestTarget(): Promise<LikelyTarget> {
    return abortable(
      retryAfterCrash(() => this.#pool.worker(0).suggestTarget(this)),
      this.closed,
    );
  }

  preview(): Promise<ColumnPreview[]> {
    return abortable(
      retryAfterCrash(() => this.#pool.worker(0).preview(this)),
      this.closed,
    );
  }

  close(): void {
    this.#life.abort();
    this.#pool.forget(this);
  }

  async #runAlone(
    question: Question,
    { signal, onProgress, background }: QueueOptions & { signal: AbortSignal },
  ): Promise<unknown> {
    const { scheduler } = this.#pool;
    const lane = await this.#pool.acquire(
      this,
      this.lanes,
      RANK[background ? "background" : "foreground"],
      signal,
    );
    const finished = new AbortController();
    let hasLane = true;
    const leaveLane = (): void => {
      if (hasLane) scheduler.release(lane);
      hasLane = false;
    };

    // Other jobs use the lane while the model downloads.
    const openModel = async (): Promise<BrowserModel> => {
      const wanted = AbortSignal.any([signal, finished.signal]);
      const unlessReady = setTimeout(leaveLane);
      const model = await abortable(this.#openModel(), wanted).finally(() => clearTimeout(unlessReady));
      if (!hasLane) await scheduler.acquire({ lanes: () => [lane], rank: RANK.resumed, signal: wanted });
      hasLane = true;
      return model;
    };

    try {
      return await this.#pool.worker(lane).query(this, question, { signal, onProgress, openModel });
    } finally {
      finished.abort();
      leaveLane();
    }
  }

  #untilClosed(signal?: AbortSignal): AbortSignal {
    return signal ? AbortSignal.any([signal, this.closed]) : this.closed;
  }
}
