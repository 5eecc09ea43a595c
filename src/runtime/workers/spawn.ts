import { expose, type Remote, wrap } from "comlink";
import { abortable } from "../../core/abortable.ts";
import { InputError } from "../../core/input-error.ts";

/** A call's worker ended before it answered: it crashed, was blocked, or was stopped. */
export class WorkerEndedError extends Error {
  override readonly name = "WorkerEndedError";
}

export class WorkerCrashedError extends WorkerEndedError {}

export interface WorkerLink<Api> {
  /** Unlike a bare Comlink call, this rejects when the worker ends, and an `InputError` keeps its class. */
  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T>;
  stop(): void;
  /** Aborts when the worker ends, for whatever reason. */
  ended: AbortSignal;
}

/** Starts a module worker, from any origin, whose script ends in `exposeWorker`. */
export function spawnWorker<Api>(scriptUrl: string, name: string, onCrash?: () => void): WorkerLink<Api> {
  // Against `import.meta.url`, a user's webpack would look for a module of that name.
  const url = new URL(scriptUrl, location.href);
  const worker = startWorker(url, name);
  const api = wrap<Api>(worker);
  const life = new AbortController();
  const end = (reason: WorkerEndedError): void => {
    life.abort(reason);
    worker.terminate();
  };
  const crashed = (): void => {
    if (life.signal.aborted) return;
    end(new WorkerCrashedError("A worker stopped unexpectedly, perhaps for lack of memory. Try again."));
    onCrash?.();
  };

  worker.addEventListener("error", (event) => {
    event.preventDefault(); // Otherwise it is reported as the page's own error.
    if (event.message) crashed();
    else end(new WorkerEndedError(blockedMessage(url)));
  });
  // A worker that is killed or closes itself fires no event, but it does let go of its lock.
  worker.addEventListener("message", ({ data }) => {
    if (data?.heldLock) navigator.locks.request(data.heldLock, crashed);
  });

  return {
    ended: life.signal,
    stop: () => end(new WorkerEndedError("The worker was stopped.")),
    async call(use) {
      life.signal.throwIfAborted();
      return abortable(use(api), life.signal).catch((error) => {
        throw error?.name === "InputError" ? new InputError(error.message) : error;
      });
    },
  };
}

/** The worker's side of `spawnWorker`. */
export function exposeWorker(api: object): void {
  expose(api);
  // Locks are missing on plain HTTP, and refused in sandboxed frames. There only `error` tells of a death.
  navigator.locks
    ?.request(crypto.randomUUID(), (lock) => {
      postMessage({ heldLock: lock?.name });
      return new Promise(() => undefined);
    })
    .catch(() => undefined);
}

function startWorker(url: URL, name: string): Worker {
  // A worker must start from the page's own origin, but may then import from any.
  const stub = new Blob([`import ${JSON.stringify(url.href)};`], { type: "text/javascript" });
  const start = url.origin === self.origin ? url.href : URL.createObjectURL(stub);
  try {
    return new Worker(start, { type: "module", name });
  } catch (cause) {
    throw new WorkerEndedError(blockedMessage(url), { cause });
  } finally {
    URL.revokeObjectURL(start);
  }
}

function blockedMessage(url: URL): string {
  const sources = url.origin === self.origin ? "'self'" : `blob: ${url.origin}`;
  return `The browser could not start Copse's worker. Check that ${url.href} loads, and that this page's Content-Security-Policy has "worker-src ${sources}".`;
}
