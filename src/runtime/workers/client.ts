import workerUrl from "../../../workers/table.worker.ts?worker&url";
import type { LearnerInfo } from "../../learners/learner.ts";
import type { Peek } from "../../table/readers/peek.ts";
import { ModelClient, type ModelOptions } from "../model/client.ts";
import type { TableSource } from "./protocol.ts";
import { JobQueue } from "./queue.ts";
import { spawnWorker } from "./spawn.ts";
import { openTable, type QueryOptions, type TableHandle } from "./table-handle.ts";

/** A page's workers: a few for any number of tables, and one for the model. Each starts on first use. */
export class Workers {
  model: ModelClient;
  readonly #queue: JobQueue;

  /** `onNotice` hears of faults that were overcome in any of the workers. */
  constructor(options: ModelOptions = {}) {
    this.model = new ModelClient(options);
    this.#queue = new JobQueue((lane) =>
      spawnWorker(workerUrl, lane === 0 ? "copse-table" : `copse-table-copy-${lane}`, () =>
        options.onNotice?.("A worker stopped unexpectedly. A new one takes over, and the table is not lost."),
      ),
    );
  }

  learners(): Promise<LearnerInfo[]> {
    return this.#queue.run((host) => host.learners());
  }

  peek(source: TableSource): Promise<Peek> {
    return this.#queue.run((host) => host.peek(source));
  }

  /** Reads a file into a table. Other tables stay as they are, whether or not it succeeds. */
  open(source: TableSource, options: QueryOptions = {}): Promise<TableHandle> {
    return openTable(source, this.#queue, () => this.model.open(), options);
  }

  close(): void {
    this.#queue.close();
    this.model.close();
  }
}
