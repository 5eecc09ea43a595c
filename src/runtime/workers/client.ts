import { abortable } from "../../core/abortable.ts";
import type { LearnerInfo } from "../../learners/learner.ts";
import type { Peek } from "../../table/readers/peek.ts";
import { ModelClient, type ModelOptions } from "../model/client.ts";
import { Pool } from "./pool.ts";
import type { TableSource } from "./protocol.ts";
import { retryAfterCrash } from "./retry.ts";
import { TableHandle } from "./table-handle.ts";
import type { JobOptions } from "./table-worker.ts";

/** A page's workers: a pool for any number of tables, and one for the model. Each starts on first use. */
export class Workers {
  model: ModelClient;
  readonly #pool: Pool;
  readonly #open = new Set<TableHandle>();
  #lastTable = 0;

  /** `onNotice` hears of faults that were overcome in any of the workers. */
  constructor(options: ModelOptions = {}) {
    this.model = new ModelClient(options);
    this.#pool = new Pool(options.onNotice);
  }

  learners(): Promise<LearnerInfo[]> {
    return retryAfterCrash(() => this.#pool.worker(0).learners());
  }

  peek(source: TableSource): Promise<Peek> {
    return retryAfterCrash(() => this.#pool.worker(0).peek(source));
  }

  /** Reads a file into a table. Other tables stay as they are, whether or not it succeeds. */
  async open(source: TableSource, { signal, onProgress }: JobOptions<number> = {}): Promise<TableHandle> {
    const key = { id: ++this.#lastTable, source };
    try {
      const reading = retryAfterCrash(() => {
        signal?.throwIfAborted();
        return this.#pool.worker(0).load(key, onProgress);
      });
      const table = new TableHandle(key, await abortable(reading, signal), this.#pool, () =>
        this.model.open(),
      );
      this.#open.add(table);
      table.closed.addEventListener("abort", () => {
        this.#open.delete(table);
        this.#pool.shrinkTo(Math.max(1, ...[...this.#open].map(({ lanes }) => lanes)));
      });
      return table;
    } catch (error) {
      this.#pool.forget(key);
      throw error;
    }
  }

  close(): void {
    for (const table of this.#open) table.close();
    this.#pool.close();
    this.model.close();
  }
}
