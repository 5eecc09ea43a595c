import { basename } from "node:path";
import type { FitContext, Progress } from "../learners/learner.ts";
import { modelLoader } from "../runtime/model/load.ts";
import type { TrialWatcher } from "../study/compare/trial.ts";
import type { Configuration } from "../study/problem/configuration.ts";
import type { Prepared } from "../study/problem/problem.ts";
import {
  type Configured,
  configurationsFor,
  configureRequest,
  prepareRequest,
  type StudyRequest,
} from "../study/problem/request.ts";
import { readTestFile, type TestFile } from "../study/problem/test-file.ts";
import { formatShare } from "../tree/format.ts";
import { readTableFile, readWith } from "./files.ts";
import { type FitFlags, requestOf, withColumnsOf } from "./fit-flags.ts";
import { loadQuickly } from "./load-quickly.ts";
import { inputsOf, openTreeFolder, type TreeFolder } from "./outputs.ts";
import { overridesOf } from "./read-flags.ts";
import { StatusLine } from "./status-line.ts";

export const EXIT = { noTree: 1, badInput: 2, interrupted: 130 };

/** What `fit`, `compare` and `report` all work with. */
export interface Fitting {
  prepared: Prepared;
  configured: Configured;
  /** Ctrl+C aborts its signal. */
  context: FitContext & Required<Pick<FitContext, "signal" | "loadModel">>;
  status: StatusLine;
  /** Shows how each learner is getting on, and saves its tree for `--out`. */
  watcher: Required<TrialWatcher>;
}

/** `npx` and `npm run` pass on a Ctrl+C that has already arrived by itself. A later one ends the process. */
const ECHO_MS = 1000;

/** Checks the flags and reads the rows, and then runs `work` with a status line and with Ctrl+C caught. */
export async function withFitting(
  file: string,
  flags: FitFlags,
  inComparison: boolean,
  work: (fitting: Fitting) => Promise<void>,
): Promise<void> {
  const request = requestOf(flags, inComparison);
  configureRequest(request); // A bad flag should not wait for a large file.
  const loadModel = modelLoader(flags.model, loadQuickly);
  if (request.hasModel) await loadModel();

  const status = new StatusLine();
  const stop = new AbortController();
  const restore = (): void => void process.off("SIGINT", interrupt);
  const interrupt = (): void => {
    stop.abort();
    setTimeout(restore, ECHO_MS).unref();
  };
  let folder: TreeFolder | undefined;
  try {
    status.show(`Reading ${file}`);
    const prepared = await readRows(file, flags, request);
    const configured = configurationsFor(request, prepared);
    const learners = configured.configurations.map(({ learner }) => learner.id);
    if (flags.out !== undefined) folder = await openTreeFolder(flags.out, learners, inputsOf([file], flags));

    const watcher: Fitting["watcher"] = {
      onStart: (configuration, position) =>
        status.show(
          `Fitting ${configuration.learner.id} (${position + 1} of ${configured.configurations.length})`,
          adviceOn(configuration),
        ),
      async onEnd(result) {
        if ("tree" in result) await folder?.save(result.learner, result.tree);
      },
    };
    const context = {
      signal: stop.signal,
      loadModel,
      onProgress: ({ done }: Progress) => status.advance(formatShare(done)),
    };
    process.on("SIGINT", interrupt);
    await work({ prepared, configured, context, status, watcher });
  } finally {
    status.end();
    folder?.close();
    restore();
    if (stop.signal.aborted) process.exitCode = EXIT.interrupted;
  }
}

function adviceOn({ learner, sampling }: Configuration): string {
  if (!learner.exact) return "Ctrl+C prints what there is.";
  return `--budget N limits the search${sampling ? "" : ", and Ctrl+C keeps its best tree so far"}.`;
}

/** The rows to train on and to test on, split exactly as the app splits them. */
async function readRows(file: string, flags: FitFlags, request: StudyRequest): Promise<Prepared> {
  const overrides = overridesOf(flags);
  const table = await readTableFile(file, overrides);
  let testFile: TestFile | undefined;
  if (flags.test !== undefined) {
    const blob = await readWith(flags.test, async (opened) => opened);
    testFile = await readTestFile({ name: basename(flags.test), blob }, table, overrides);
  }
  return prepareRequest(table, { ...withColumnsOf(table, request), testFile }, basename(file));
}
