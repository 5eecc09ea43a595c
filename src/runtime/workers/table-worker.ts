import { proxy, type Remote } from "comlink";
import workerUrl from "../../../workers/table.worker.ts?worker&url";
import { abortable } from "../../core/abortable.ts";
import type { LearnerInfo } from "../../learners/learner.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import type { LikelyTarget } from "../../table/infer/likely-target.ts";
import type { Peek } from "../../table/readers/peek.ts";
import type { BrowserModel } from "../model/client.ts";
import type { PageServices, TableInfo, TableSource } from "./protocol.ts";
import type { Question } from "./queries.ts";
import { spawnWorker, type WorkerLink } from "./spawn.ts";
import type { TableHost } from "./table-host.ts";

export interface JobOptions<Progress> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface RunningJob extends JobOptions<never> {
  openModel?: () => Promise<BrowserModel>;
  model?: BrowserModel;
}

export interface TableKey {
  id: number;
  source: TableSource;
}

/** The page's side of one table worker. */
export class TableWorker {
  readonly #link: WorkerLink<TableHost>;
  readonly #jobs = new Map<number, RunningJob>();
  readonly #reads = new Map<number, { info: Promise<TableInfo>; reading: AbortController }>();
  readonly #held = new Set<number>();
  #lastJob = 0;

  constructor(name: string) {
    this.#link = spawnWorker<TableHost>(workerUrl, name);
    // One proxy serves every job: each would cost a message channel that only the collector closes.
    this.#tell((host) => host.connect(proxy(this.#services())));
  }

  get ended(): AbortSignal {
    return this.#link.ended;
  }

  learners(): Promise<LearnerInfo[]> {
    return this.#link.call((host) => host.learners());
  }

  holds({ id }: TableKey): boolean {
    return this.#held.has(id);
  }

  /** Reads the table, unless this worker has done so already. `forget` cancels it. */
  load({ id, source }: TableKey, onProgress?: (done: number) => void): Promise<TableInfo> {
    let read = this.#reads.get(id);
    if (!read) {
      const reading = new AbortController();
      const { signal } = reading;
      const info = this.#run({ signal, onProgress }, (host, job) => host.read(job, id, source)).then(
        (info) => {
          if (!signal.aborted) this.#held.add(id);
          return info;
        },
      );
      read = { info, reading };
      this.#reads.set(id, read);
    }
    return read.info;
  }

  forget({ id }: TableKey): void {
    this.#reads.get(id)?.reading.abort();
    this.#reads.delete(id);
    this.#held.delete(id);
    this.#tell((host) => host.forget(id));
  }

  /** Settles only when the worker has finished with it, even after an abort. */
  async query(table: TableKey, question: Question, job: RunningJob): Promise<unknown> {
    job.signal?.throwIfAborted();
    await this.load(table);
    return this.#run(job, (host, id) => host.query(id, table.id, question));
  }

  async preview(table: TableKey): Promise<ColumnPreview[]> {
    await this.load(table);
    return this.#link.call((host) => host.preview(table.id));
  }

  async suggestTarget(table: TableKey): Promise<LikelyTarget> {
    await this.load(table);
    return this.#link.call((host) => host.suggestTarget(table.id, table.source.name));
  }

  peek(source: TableSource): Promise<Peek> {
    return this.#link.call((host) => host.peek(source));
  }

  stop(): void {
    this.#link.stop();
  }

  async #run<T>(job: RunningJob, call: (host: Remote<TableHost>, id: number) => Promise<T>): Promise<T> {
    job.signal?.throwIfAborted();
    const id = ++this.#lastJob;
    const cancel = (): void => this.#tell((host) => host.cancel(id));
    this.#jobs.set(id, { ...job });
    job.signal?.addEventListener("abort", cancel);
    try {
      return await this.#link.call((host) => call(host, id));
    } finally {
      job.signal?.removeEventListener("abort", cancel);
      this.#jobs.delete(id);
    }
  }

  /** For messages that no longer matter if the worker has ended. */
  #tell(message: (host: Remote<TableHost>) => Promise<void>): void {
    this.#link.call(message).catch(() => undefined);
  }

  #services(): PageServices {
    const modelOf = async (id: number): Promise<BrowserModel> => {
      const job = this.#jobs.get(id);
      if (!job?.openModel) throw new Error("This job has no model.");
      job.model ??= await job.openModel();
      return job.model;
    };
    return {
      progress: (id, progress) => {
        const job = this.#jobs.get(id);
        if (!job?.signal?.aborted) job?.onProgress?.(progress as never);
      },
      openModel: async (id) => {
        const { run: _, ...about } = await modelOf(id);
        return about;
      },
      runModel: async (id, inputs) => {
        const model = await modelOf(id);
        const scores = await abortable(model.run(inputs), this.#jobs.get(id)?.signal);
        return { scores, backend: model.backend };
      },
    };
  }
}
