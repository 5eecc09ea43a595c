import { proxy } from "comlink";
import { abortable } from "../../core/abortable.ts";
import { usesModel } from "../../learners/learner.ts";
import type { Configuration } from "../../study/problem/configuration.ts";
import type { OpenProblem } from "../../study/problem/settings.ts";
import type { BrowserModel } from "../model/client.ts";
import type { PageServices, TableInfo, TableSource } from "./protocol.ts";
import type { Fitted, QueryName, Question, ResultOf } from "./queries.ts";
import type { JobOptions, JobQueue } from "./queue.ts";

export interface QueryOptions extends Omit<JobOptions, "table"> {
  /** From 0 to 1. */
  onProgress?: (done: number) => void;
}

/** A table that lives in workers. Closing it cancels its jobs. */
export type TableHandle = Awaited<ReturnType<typeof openTable>>;

type OpenModel = () => Promise<BrowserModel>;

let lastTable = 0;

export async function openTable(
  source: TableSource,
  queue: JobQueue,
  openModel: OpenModel,
  reading: QueryOptions,
) {
  const key = { id: ++lastTable, source };
  const life = new AbortController();
  const close = (): void => {
    life.abort();
    queue.forget(key);
  };
  const info = await queue
    .run((host, attempt) => host.read(key, servicesFor(attempt, openModel, reading)), reading)
    .catch((error) => {
      close();
      throw error;
    });
  const cellsOf = (some?: TableInfo["test"]): number => (some ? some.rows * some.columns.length : 0);
  queue.admit(key, cellsOf(info) + cellsOf(info.test));

  /** A fit, or a background job (one with a `share`), waits for a worker. Anything else starts at once. */
  async function query<Name extends QueryName>(question: Question<Name>, options: QueryOptions = {}) {
    const signal = options.signal ? AbortSignal.any([options.signal, life.signal]) : life.signal;
    const isFit = question.name === "fit";
    // A fit gets its model first, so that no worker stands idle during the download.
    const needsModel = isFit && usesModel(question.request as Configuration);
    const model = needsModel ? await abortable(openModel(), signal) : undefined;
    const answer = await queue.run(
      (host, attempt) => host.query(key, question, servicesFor(attempt, openModel, options, model)),
      { ...options, signal, table: isFit || options.share ? key : undefined },
    );
    return (model ? { ...(answer as Fitted), backend: model.backend } : answer) as ResultOf<Name>;
  }

  return {
    ...key,
    info,
    query,
    preview: (choices?: Partial<OpenProblem>) =>
      queue.run((host) => host.preview(key, choices), { signal: life.signal }),
    /** Holds back the table's background jobs, or lets them go on. */
    pause: (isPaused: boolean) => queue.pause(key, isPaused),
    close,
    closed: life.signal,
  };
}

/** The page's side of one attempt at a job. Without a `model`, one is opened if the job asks. */
function servicesFor(
  signal: AbortSignal,
  openModel: OpenModel,
  { onProgress }: QueryOptions,
  model?: BrowserModel,
) {
  const aborted = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
  const opened = async (): Promise<BrowserModel> => (model ??= await abortable(openModel(), signal));
  return proxy<PageServices>({
    aborted: () => aborted,
    progress: (done) => (signal.aborted ? undefined : onProgress?.(done)),
    openModel: () => opened().then(({ name, inputNames }) => ({ name, inputNames })),
    runModel: async (inputs) => abortable((await opened()).run(inputs), signal),
  });
}
