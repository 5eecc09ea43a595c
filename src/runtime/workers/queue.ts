import type { Remote } from "comlink";
import { abortable } from "../../core/abortable.ts";
import { nextTask } from "../../core/pacer.ts";
import { MOST_CELLS, type TableKey } from "./protocol.ts";
import { WorkerCrashedError, WorkerEndedError, type WorkerLink } from "./spawn.ts";
import type { TableHost } from "./table-host.ts";

/**
 * A wait shorter than this is not worth another copy of the table. A new worker spends half a second compiling its
 * code, so where no core is spare, small jobs are over sooner without one.
 */
const PATIENCE_MS = { usual: 150, crowded: 1500 };
const CROWDED = { mostCores: 2, mostCells: 50_000 };
const MOST_WORKERS = 4;

/** The worker time that one view's background jobs have had. */
export interface TimeShare {
  spentMs: number;
}

export interface JobOptions {
  /** Aborting it rejects the job at once, unless `keepPartial` is set. */
  signal?: AbortSignal;
  /** After an abort, waits for what the job has to give, such as a search's best tree so far. */
  keepPartial?: boolean;
  /** Makes it a heavy job, which waits to be the only one in a worker that holds this table. */
  table?: TableKey;
  /** Makes a heavy job a background one, whose time is charged to this. A heavy job without one is a fit. */
  share?: TimeShare;
}

/** It may be called again, after a crash or an interruption. `signal` aborts when this attempt is over or unwanted. */
type Work<T> = (host: Remote<TableHost>, signal: AbortSignal) => Promise<T>;

interface QueuedJob extends JobOptions {
  work: Work<unknown>;
  settle: (answer: Promise<unknown>) => void;
  running?: { lane: number; attempt: AbortController };
  hasWaited?: boolean;
  hasCrashed?: boolean;
}

interface Lane {
  link: WorkerLink<TableHost>;
  /** The tables that it was asked to copy, and whether each is ready. */
  copies: Map<TableKey, boolean>;
}

/**
 * Decides what runs where, and when. A lane is the place of one table worker. Light jobs start at once in lane 0,
 * which holds every table. Heavy jobs have a lane each, so that a fit's time is its own: fits first, in order of
 * arrival, and then the background jobs of whichever view has had the least time. Those are interrupted whenever
 * a fit has to wait, and start again later.
 */
export class JobQueue {
  readonly #spawn: (lane: number) => WorkerLink<TableHost>;
  readonly #jobs = new Set<QueuedJob>();
  readonly #lanes: (Lane | undefined)[] = [];
  /** How many lanes each open table may use, and after what wait. */
  readonly #admitted = new Map<TableKey, { width: number; patienceMs: number }>();
  readonly #paused = new Set<TableKey | undefined>();
  /** The time spent by the view that last had a turn. A view that has been idle starts level with it. */
  #levelMs = 0;
  #isClosed = false;

  constructor(spawn: (lane: number) => WorkerLink<TableHost>) {
    this.#spawn = spawn;
  }

  run<T>(work: Work<T>, options: JobOptions = {}): Promise<T> {
    const { signal, keepPartial, share } = options;
    if (share) share.spentMs = Math.max(share.spentMs, this.#levelMs);
    const answer = new Promise<unknown>((settle) => this.#jobs.add({ ...options, work, settle }));
    const advance = (): void => this.#advance();
    signal?.addEventListener("abort", advance);
    advance();
    return abortable(answer as Promise<T>, keepPartial ? undefined : signal).finally(() =>
      signal?.removeEventListener("abort", advance),
    );
  }

  /** Lets a table that has been read be copied, into as many workers as its size and the cores allow. */
  admit(table: TableKey, cells: number): void {
    const cores = navigator.hardwareConcurrency;
    const isCrowded = cores <= CROWDED.mostCores && cells <= CROWDED.mostCells;
    this.#admitted.set(table, {
      width: Math.min(MOST_WORKERS, cores, Math.floor(MOST_CELLS / cells)),
      patienceMs: PATIENCE_MS[isCrowded ? "crowded" : "usual"],
    });
  }

  /** Interrupts the table's background jobs and holds them back, or lets them go on. */
  pause(table: TableKey, isPaused: boolean): void {
    if (this.#paused.has(table) === isPaused) return;
    if (isPaused) this.#paused.add(table);
    else this.#paused.delete(table);
    this.#advance();
  }

  /** Frees the table's copies, and ends the workers that no other table may use. Cancel its jobs first. */
  forget(table: TableKey): void {
    this.#admitted.delete(table);
    this.#paused.delete(table);
    const widths = Array.from(this.#admitted.values(), ({ width }) => width);
    for (const lane of this.#lanes.splice(Math.max(1, ...widths))) lane?.link.stop();
    for (const lane of this.#lanes) {
      lane?.copies.delete(table);
      lane?.link.call((host) => host.forget(table.id)).catch(() => undefined);
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#paused.clear();
    for (const lane of this.#lanes.splice(0)) lane?.link.stop();
    this.#advance();
  }

  /** Background jobs start a task later, so that a view that has just been answered can ask again and keep its turn. */
  #advance(): void {
    this.#dispatch(false);
    void nextTask().then(() => this.#dispatch(true));
  }

  #dispatch(startsBackground: boolean): void {
    const rank = ({ share }: QueuedJob): number => share?.spentMs ?? -1;
    let isFitWaiting = false;
    for (const job of [...this.#jobs].sort((a, b) => rank(a) - rank(b))) {
      const { signal, table, share, running } = job;
      if (signal?.aborted && !running) {
        this.#finish(job, Promise.reject(signal.reason));
      } else if (signal?.aborted || (share && (isFitWaiting || this.#paused.has(table)))) {
        running?.attempt.abort();
      } else if (!running && (startsBackground || !share)) {
        const lane = table ? this.#freeLane(table) : 0;
        if (lane !== undefined) void this.#attempt(job, lane);
        else if (table) this.#copyIfKeptWaiting(job, table);
        isFitWaiting ||= lane === undefined && !share;
      }
    }
  }

  #freeLane(table: TableKey): number | undefined {
    const busy = [...this.#jobs].map((job) => job.table && job.running?.lane);
    const copies = this.#lanes.flatMap((lane, index) =>
      lane?.copies.get(table) && !lane.link.ended.aborted ? [index] : [],
    );
    return [0, ...copies].find((lane) => !busy.includes(lane));
  }

  /** The lane stays busy until its worker has answered, even after an abort. */
  async #attempt(job: QueuedJob, lane: number): Promise<void> {
    const { work, share, signal } = job;
    const attempt = new AbortController();
    job.running = { lane, attempt };
    if (share) this.#levelMs = share.spentMs;
    const started = performance.now();
    const answer = this.#call(lane, (host) => work(host, attempt.signal));
    const [outcome] = await Promise.allSettled([answer]);
    if (share) share.spentMs += performance.now() - started;

    const wasInterrupted = attempt.signal.aborted && !signal?.aborted;
    const crashed = outcome.status === "rejected" && outcome.reason instanceof WorkerCrashedError;
    // A job that kills a second worker is itself the cause.
    if (!wasInterrupted && (!crashed || job.hasCrashed)) this.#finish(job, answer);
    job.hasCrashed ||= crashed;
    job.running = undefined;
    attempt.abort();
    this.#advance();
  }

  #finish(job: QueuedJob, answer: Promise<unknown>): void {
    this.#jobs.delete(job);
    job.settle(answer);
  }

  /** A copy that fails costs only speed, since lane 0 can do all the work. */
  #copyIfKeptWaiting(job: QueuedJob, table: TableKey): void {
    if (job.hasWaited) return;
    job.hasWaited = true;
    setTimeout(() => {
      if (job.running || !this.#jobs.has(job) || (job.share && this.#paused.has(table))) return;
      for (let lane = 1; lane < (this.#admitted.get(table)?.width ?? 1); lane++)
        this.#copy(table, lane).catch(() => undefined);
    }, this.#admitted.get(table)?.patienceMs);
  }

  async #copy(table: TableKey, lane: number): Promise<void> {
    const { link, copies } = this.#lane(lane);
    if (copies.has(table)) return;
    copies.set(table, false);
    await link.call((host) => host.read(table));
    if (copies.has(table)) copies.set(table, true);
    this.#advance();
  }

  async #call<T>(lane: number, use: (host: Remote<TableHost>) => Promise<T>): Promise<T> {
    return this.#lane(lane).link.call(use);
  }

  /** Starts the lane's worker, or replaces it, if need be. */
  #lane(index: number): Lane {
    if (this.#isClosed) throw new WorkerEndedError("The workers are closed.");
    let lane = this.#lanes[index];
    if (!lane || lane.link.ended.aborted) {
      lane = { link: this.#spawn(index), copies: new Map() };
      this.#lanes[index] = lane;
    }
    return lane;
  }
}
