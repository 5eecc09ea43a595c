export interface Request {
  /** The lanes that could take the job just now, best first. */
  lanes: () => number[];
  /** Lower goes sooner. Equals go in order of arrival. */
  rank: number;
  signal?: AbortSignal;
}

interface Waiting extends Request {
  start: (lane: number) => void;
}

/** Gives each lane to one job at a time, so that a job's time is its own. */
export class Scheduler {
  readonly #busy = new Set<number>();
  readonly #waiting = new Set<Waiting>();

  /** Resolves to a lane, which the caller must `release`. */
  acquire(request: Request): Promise<number> {
    const { signal } = request;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = (): void => {
        this.#waiting.delete(waiting);
        reject(signal?.reason);
      };
      const waiting: Waiting = {
        ...request,
        start(lane) {
          signal?.removeEventListener("abort", leave);
          resolve(lane);
        },
      };
      signal?.addEventListener("abort", leave);
      this.#waiting.add(waiting);
      this.dispatch();
    });
  }

  release(lane: number): void {
    this.#busy.delete(lane);
    this.dispatch();
  }

  /** Starts whatever can start. Call it when a lane has become able to take more kinds of job. */
  dispatch(): void {
    for (const waiting of [...this.#waiting].sort((a, b) => a.rank - b.rank)) {
      const lane = waiting.lanes().find((candidate) => !this.#busy.has(candidate));
      if (lane === undefined) continue;
      this.#busy.add(lane);
      this.#waiting.delete(waiting);
      waiting.start(lane);
    }
  }
}
