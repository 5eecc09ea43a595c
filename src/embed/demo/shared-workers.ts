import type { ModelOptions } from "../../runtime/model/client.ts";
import type { Backend } from "../../runtime/model/session.ts";
import { Workers } from "../../runtime/workers/client.ts";

type Listener = Required<Pick<ModelOptions, "onStatus" | "onNotice">>;

const shared = new Map<Backend | undefined, { workers: Workers; listeners: Set<Listener> }>();

/** The page's workers, on loan until the signal aborts. They end when the last loan does. */
export function borrowWorkers(
  backend: Backend | undefined,
  listener: Listener,
  signal: AbortSignal,
): Workers {
  const loan = shared.get(backend) ?? start(backend);
  shared.set(backend, loan);
  loan.listeners.add(listener);
  signal.addEventListener("abort", () => {
    loan.listeners.delete(listener);
    if (loan.listeners.size > 0) return;
    loan.workers.close();
    shared.delete(backend);
  });
  return loan.workers;
}

function start(backend: Backend | undefined): { workers: Workers; listeners: Set<Listener> } {
  const listeners = new Set<Listener>();
  const workers = new Workers({
    backend,
    onStatus: (status) => {
      for (const listener of listeners) listener.onStatus(status);
    },
    onNotice: (message) => {
      for (const listener of listeners) listener.onNotice(message);
    },
  });
  return { workers, listeners };
}
