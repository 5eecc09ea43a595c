import { Scheduler } from "./scheduler.ts";
import { WorkerCrashedError } from "./spawn.ts";
import { type TableKey, TableWorker } from "./table-worker.ts";

/** Work that is done sooner than this is not worth starting a worker for. */
const PATIENCE_MS = 150;

/** Table workers by lane. Lane 0 holds every table; the others get a copy once jobs have had to wait. */
export class Pool {
  readonly scheduler = new Scheduler();
  readonly #workers = new Map<number, TableWorker>();
  readonly #onNotice: ((message: string) => void) | undefined;
  #closed = false;

  constructor(onNotice?: (message: string) => void) {
    this.#onNotice = onNotice;
  }

  /** The lane's worker, which is started or replaced if need be. */
  worker(lane: number): TableWorker {
    if (this.#closed) throw new Error("The workers are closed.");
    const running = this.#workers.get(lane);
    if (running && !running.ended.aborted) return running;

    const worker = new TableWorker(lane === 0 ? "copse-table" : `copse-table-copy-${lane}`);
    worker.ended.addEventListener("abort", () => {
      if (!(worker.ended.reason instanceof WorkerCrashedError)) return;
      this.#onNotice?.("A worker stopped unexpectedly. A new one takes over, and the table is not lost.");
    });
    this.#workers.set(lane, worker);
    return worker;
  }

  /** Waits for one of the first `size` lanes to be free and to hold the table. */
  async acquire(table: TableKey, size: number, rank: number, signal: AbortSignal): Promise<number> {
    const copies = Array.from({ length: size - 1 }, (_, index) => index + 1);
    const lanes = (): number[] => [0, ...copies.filter((lane) => this.#holds(lane, table))];
    const impatience = setTimeout(() => this.#copy(table, copies), PATIENCE_MS);
    try {
      return await this.scheduler.acquire({ lanes, rank, signal });
    } finally {
      clearTimeout(impatience);
    }
  }

  forget(table: TableKey): void {
    for (const worker of this.#workers.values()) worker.forget(table);
  }

  /** Ends the workers from lane `size` on, which gives their memory back at once. */
  shrinkTo(size: number): void {
    for (const [lane, worker] of this.#workers) {
      if (lane < size) continue;
      worker.stop();
      this.#workers.delete(lane);
    }
  }

  close(): void {
    this.#closed = true;
    this.shrinkTo(0);
  }

  #holds(lane: number, table: TableKey): boolean {
    const worker = this.#workers.get(lane);
    return worker !== undefined && !worker.ended.aborted && worker.holds(table);
  }

  /** A copy that fails costs only speed, since lane 0 can do all the work. */
  async #copy(table: TableKey, lanes: number[]): Promise<void> {
    await Promise.allSettled(
      lanes.map(async (lane) => {
        await this.worker(lane).load(table);
        this.scheduler.dispatch();
      }),
    );
  }
}
