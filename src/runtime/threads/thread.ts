// The two ends of one Node thread that scores folds.
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { type Endpoint, expose, wrap } from "comlink";
import { abortable } from "../../core/abortable.ts";
import type { SplitModel } from "../../learners/metatree/model.ts";
import { directExecutor, type Executor, type FoldRows } from "../../study/compare/jobs.ts";
import { type ModelService, modelFrom } from "../workers/protocol.ts";

export interface Thread {
  /** Rejects if the thread ends first. */
  run: Executor;
  stop(): void;
  /** Aborts when the thread ends, for whatever reason. */
  ended: AbortSignal;
}

interface ThreadData {
  rows: FoldRows;
  jobs: MessagePort;
  model: MessagePort;
}

/** The thread gets a copy of the rows, and asks this one to run the model. */
export function startThread(rows: FoldRows, loadModel: () => Promise<SplitModel>): Thread {
  const [jobs, model] = [new MessageChannel(), new MessageChannel()];
  const service: ModelService = {
    openModel: () => loadModel().then(({ name, inputNames }) => ({ name, inputNames })),
    runModel: async (...args) => (await loadModel()).run(...args),
  };
  expose(service, model.port1 as Endpoint);
  // Relative to the built file, in lib/.
  const worker = new Worker(new URL("./fold.worker.js", import.meta.url), {
    workerData: { rows, jobs: jobs.port2, model: model.port2 } satisfies ThreadData,
    transferList: [jobs.port2, model.port2],
  });
  const life = new AbortController();
  for (const event of ["error", "exit"]) worker.on(event, () => life.abort());
  const run = wrap(jobs.port1 as Endpoint) as unknown as Executor;
  return {
    run(name, request) {
      if (life.signal.aborted) return Promise.reject(life.signal.reason);
      return abortable(run(name, request), life.signal);
    },
    stop: () => void worker.terminate(),
    ended: life.signal,
  };
}

export function serveFolds({ rows, jobs, model }: ThreadData): void {
  const service = wrap<ModelService>(model as Endpoint);
  expose(directExecutor(rows, { loadModel: () => modelFrom(service) }), jobs as Endpoint);
}
