import { infoOf, type LearnerInfo } from "../../learners/learner.ts";
import { LEARNERS } from "../../learners/registry.ts";
import type { Job } from "../../study/compare/jobs.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import { type Prepared, type Problem, preparer } from "../../study/problem/problem.ts";
import type { LikelyTarget } from "../../table/infer/likely-target.ts";
import type { Peek } from "../../table/readers/peek.ts";
import { readFile } from "../../table/readers/read.ts";
import type { Table } from "../../table/table.ts";
import { guessTarget } from "../../table/training.ts";
import type { BrowserModel } from "../model/client.ts";
import type { PageServices, TableInfo, TableSource } from "./protocol.ts";
import { QUERIES, type QueryContext, type Question } from "./queries.ts";

const PROGRESS_INTERVAL_MS = 50;

interface HeldTable {
  table: Table;
  prepare: (problem: Problem) => Prepared;
}

/** The inside of a table worker: it holds tables, and answers queries about them. */
export class TableHost {
  #page!: PageServices;
  readonly #tables = new Map<number, HeldTable>();
  readonly #jobs = new Map<number, AbortController>();

  /** The first call that a worker gets. */
  connect(page: PageServices): void {
    this.#page = page;
  }

  /** The registry without its algorithms, which stay in the worker. */
  learners(): LearnerInfo[] {
    return LEARNERS.map(infoOf);
  }

  read(job: number, id: number, { blob, options, isLenient }: TableSource): Promise<TableInfo> {
    return this.#track(job, async (signal) => {
      const { table } = await readFile(
        blob,
        { ...options, signal, onProgress: this.#reporter(job) },
        isLenient,
      );
      signal.throwIfAborted();
      const columns = table.columns.map(({ name, type }) => ({ name, type }));
      const info = { ...table, columns, guessedTarget: guessTarget(table) };
      this.#tables.set(id, { table, prepare: preparer(table) });
      return info;
    });
  }

  query(job: number, id: number, { name, problem, request }: Question): Promise<unknown> {
    return this.#track(job, async (signal) => {
      const context: QueryContext = {
        signal,
        report: this.#reporter(job),
        loadModel: () => this.#openModel(job),
      };
      return (QUERIES[name] as Job)(this.#held(id).prepare(problem), request as never, context as never);
    });
  }

  /** Needs no problem, since it is how a file that gives none is put right. */
  async preview(id: number): Promise<ColumnPreview[]> {
    return (await import("../../study/problem/preview.ts")).previewTable(this.#held(id).table);
  }

  async suggestTarget(id: number, fileName: string): Promise<LikelyTarget> {
    return (await import("../../table/infer/likely-target.ts")).likelyTarget(this.#held(id).table, fileName);
  }

  async peek({ blob, options }: TableSource): Promise<Peek> {
    return (await import("../../table/readers/peek.ts")).peek(blob, options);
  }

  cancel(job: number): void {
    this.#jobs.get(job)?.abort();
  }

  forget(id: number): void {
    this.#tables.delete(id);
  }

  #held(id: number): HeldTable {
    const held = this.#tables.get(id);
    if (!held) throw new Error("The table is closed.");
    return held;
  }

  async #track<T>(job: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.#jobs.set(job, controller);
    try {
      return await work(controller.signal);
    } finally {
      this.#jobs.delete(job);
    }
  }

  #reporter(job: number): (progress: unknown) => void {
    let reportedAt = -Infinity;
    return (progress) => {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      this.#page.progress(job, progress);
    };
  }

  async #openModel(job: number): Promise<BrowserModel> {
    const model: BrowserModel = {
      ...(await this.#page.openModel(job)),
      run: async (inputs) => {
        const { scores, backend } = await this.#page.runModel(job, inputs);
        model.backend = backend;
        return scores;
      },
    };
    return model;
  }
}
