import { expose, type Remote, wrap } from "comlink";
import { abortable } from "../../core/abortable.ts";
import { nextTask } from "../../core/pacer.ts";
import { JobQueue } from "./queue.ts";
import { WorkerCrashedError, WorkerEndedError, type WorkerLink } from "./spawn.ts";
import type { TableHost } from "./table-host.ts";

/** A real queue whose workers are objects in this thread. `workers` lists all that were ever started. */
export function queueOn(makeHost: (lane: number) => object) {
  const workers: (WorkerLink<TableHost> & { lane: number; crash(): void })[] = [];
  const queue = new JobQueue((lane) => {
    const life = new AbortController();
    const host = makeHost(lane) as Remote<TableHost>;
    workers.push({
      lane,
      ended: life.signal,
      call: (use) => abortable(use(host), life.signal),
      stop: () => life.abort(new WorkerEndedError("Stopped.")),
      crash: () => life.abort(new WorkerCrashedError("Crashed.")),
    });
    return workers[workers.length - 1];
  });
  return { queue, workers };
}

/** The host as the page sees it, through messages. */
export function behindPort(host: TableHost): object {
  const { port1, port2 } = new MessageChannel();
  expose(host, port1);
  return wrap(port2);
}

export async function settle(): Promise<void> {
  for (let turn = 0; turn < 5; turn++) await nextTask();
}
