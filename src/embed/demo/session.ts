import type { ModelStatus } from "../../runtime/model/client.ts";
import { download, fileNameOf } from "../../runtime/model/download.ts";
import type { Backend } from "../../runtime/model/session.ts";
import type { Fitted, Study } from "../../runtime/queries/fitting.ts";
import type { LearnerInfo, TableHandle, TableSource, Workers } from "../../runtime/workers/client.ts";
import type { TableInfo } from "../../runtime/workers/protocol.ts";
import { findSample, type Sample, sourceOfSample } from "../../workspace/samples.ts";
import { fitOptionsOf, NO_COLUMN_SETTINGS, problemOf, type Settings } from "../../workspace/settings.ts";
import { chooseLearners } from "./learners.ts";
import type { Data } from "./options.ts";
import { borrowWorkers } from "./shared-workers.ts";

export interface Card {
  learner: LearnerInfo;
  state: "running" | "done" | "error";
  /** Unless the state is `done`, this answers earlier settings. */
  fitted?: Fitted;
  progress?: number;
  error?: string;
}

export interface SessionState {
  learners: LearnerInfo[];
  table?: { name: string; info: TableInfo; credit?: Sample["credit"] };
  study?: Study;
  cards: Card[];
  model?: ModelStatus;
  /** Why there are no trees. */
  error?: string;
  /** Something that went wrong without taking the trees away. */
  notice?: string;
}

export const EMPTY_SESSION: SessionState = { learners: [], cards: [] };

interface SessionEvents {
  onChange: (state: SessionState) => void;
  /** Every card of the latest request has settled, or the request has failed. */
  onSettled: (state: SessionState) => void;
}

/** One demo's table and fits. Only the latest request may change its state. */
export class Session {
  readonly #life = new AbortController();
  readonly #workers: Workers;
  readonly #events: SessionEvents;
  /** The author's data, until the reader's file takes its place. */
  #data: Data | undefined;
  #state = EMPTY_SESSION;
  #table: Promise<TableHandle> | undefined;
  #fitting = new AbortController();
  #reading = new AbortController();

  constructor(data: Data | undefined, backend: Backend | undefined, events: SessionEvents) {
    this.#data = data;
    this.#events = events;
    const listener = {
      onStatus: (model: ModelStatus) => this.#set({ model }),
      onNotice: (notice: string) => this.#set({ notice }),
    };
    this.#workers = borrowWorkers(backend, listener, this.#life.signal);
  }

  async fit(settings: Settings): Promise<void> {
    this.#fitting.abort();
    this.#fitting = new AbortController();
    const { signal } = this.#fitting;
    this.#table ??= this.#data && this.#openData(this.#data);
    if (!this.#table) return;
    const earlier = this.#state.cards;
    this.#set({
      cards: earlier.map((card) => ({ ...card, state: "running", error: undefined })),
      error: undefined,
    });
    try {
      const [learners, table] = await Promise.all([this.#workers.learners(), this.#table]);
      signal.throwIfAborted();
      const credit = this.#data && "sample" in this.#data ? findSample(this.#data.sample).credit : undefined;
      this.#set({ learners, table: { name: table.source.name, info: table.info, credit } });
      const study = await table.query("describeProblem", problemOf(settings, table.info), { signal });
      const isSameTarget = study.problem.target === this.#state.study?.problem.target;
      const cards = chooseLearners(learners, settings, study.task).map((learner): Card => {
        const fitted = isSameTarget
          ? earlier.find((card) => card.learner.id === learner.id)?.fitted
          : undefined;
        return { learner, state: "running", fitted };
      });
      this.#set({ study, cards });
      await Promise.all(cards.map(({ learner }) => this.#fitOne(table, study, learner, settings, signal)));
    } catch (error) {
      if (!signal.aborted) this.#set({ study: undefined, cards: [], error: (error as Error).message });
    }
    if (!signal.aborted) this.#events.onSettled(this.#state);
  }

  /** Switches to the reader's file if it is fit to learn from, and resolves to whether it was. */
  async switchTo(file: File, settings: Settings): Promise<boolean> {
    this.#reading.abort();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    let table: TableHandle | undefined;
    try {
      table = await this.#workers.open({ name: file.name, blob: file }, { signal });
      await table.query("describeProblem", problemOf({ ...settings, ...NO_COLUMN_SETTINGS }, table.info), {
        signal,
      });
    } catch (error) {
      table?.close();
      if (!signal.aborted) this.#set({ notice: `Could not use ${file.name}. ${(error as Error).message}` });
      return false;
    }
    this.#dropTable();
    this.#data = undefined;
    this.#table = Promise.resolve(table);
    this.#set({ study: undefined, notice: undefined });
    return true;
  }

  close(): void {
    this.#reading.abort();
    this.#dropTable();
    this.#life.abort();
  }

  #dropTable(): void {
    this.#fitting.abort();
    this.#table?.then((table) => table.close()).catch(() => undefined);
  }

  /** A failure is not kept, so that the next request tries again. */
  #openData(data: Data): Promise<TableHandle> {
    const { signal } = this.#life;
    const table = sourceOf(data).then((source) =>
      this.#workers.open({ ...source, options: data.read }, { signal }),
    );
    table.catch(() => {
      if (this.#table === table) this.#table = undefined;
    });
    return table;
  }

  async #fitOne(
    table: TableHandle,
    { problem }: Study,
    learner: LearnerInfo,
    settings: Settings,
    signal: AbortSignal,
  ): Promise<void> {
    const update = (change: Partial<Card>): void => {
      if (signal.aborted) return;
      this.#set({
        cards: this.#state.cards.map((card) => (card.learner === learner ? { ...card, ...change } : card)),
      });
    };
    try {
      const request = { problem, learner: learner.id, options: fitOptionsOf(learner, settings) };
      const fitted = await table.queue("fit", request, {
        signal,
        onProgress: ({ done }) => update({ progress: done }),
      });
      update({ state: "done", fitted });
    } catch (error) {
      update({ state: "error", fitted: undefined, error: (error as Error).message });
    }
  }

  #set(change: Partial<SessionState>): void {
    this.#state = { ...this.#state, ...change };
    if (!this.#life.signal.aborted) this.#events.onChange(this.#state);
  }
}

async function sourceOf(data: Data): Promise<TableSource> {
  if ("sample" in data) return sourceOfSample(findSample(data.sample));
  if ("text" in data) return { name: "inline data", blob: new Blob([data.text]) };
  return { name: fileNameOf(data.url), blob: new Blob([await download(data.url, "the data")]) };
}
