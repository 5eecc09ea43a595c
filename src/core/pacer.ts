const SLICE_MS = 25;

/** Work that yields wherever it may be paused, so that callers with no need to pause need not be async. */
export type Steps<T> = Generator<void, T, void>;

/**
 * Lets long work be cancelled. A busy worker hears no messages, so the work must pause now and then:
 * `if (pacer.due) await pacer.pause()`. When it pauses depends on the clock, but its result must not.
 */
export class Pacer {
  readonly signal: AbortSignal | undefined;
  #resumed = -Infinity;

  constructor(signal?: AbortSignal) {
    this.signal = signal;
  }

  get due(): boolean {
    return this.signal !== undefined && (this.signal.aborted || performance.now() - this.#resumed > SLICE_MS);
  }

  /** Lets waiting messages in, then throws if one of them cancelled the work. */
  async pause(): Promise<void> {
    await nextTask();
    this.signal?.throwIfAborted();
    this.#resumed = performance.now();
  }

  /** Does the work, pausing between its steps when that is due. */
  async finish<T>(steps: Steps<T>): Promise<T> {
    for (;;) {
      if (this.due) await this.pause();
      const step = steps.next();
      if (step.done) return step.value;
    }
  }
}

/** Does the work without a pause. */
export function atOnce<T>(steps: Steps<T>): T {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** Browsers hold back repeated timers, most of all in hidden tabs, but not messages. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
