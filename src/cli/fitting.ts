import { basename, join } from "node:path";
import { InputError } from "../core/input-error.ts";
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
import { featuresFor } from "../table/conform.ts";
import { type Dataset, gather } from "../table/dataset.ts";
import { targetFor } from "../table/training.ts";
import { saveTree } from "../tree/file.ts";
import { formatShare } from "../tree/format.ts";
import { inFile, makeFolder, readTableFile, writeTextFile } from "./files.ts";
import { type FitFlags, requestOf, withColumnsOf } from "./fit-flags.ts";
import { overridesOf, type ReadFlags } from "./read-flags.ts";
import { StatusLine } from "./status-line.ts";

export const EXIT = { noTree: 1, badInput: 2, interrupted: 130 };

/** What `fit`, `compare` and `report` all work with. */
export interface Fitting {
  prepared: Prepared;
  configured: Configured;
  /** Ctrl+C aborts its signal. */
  context: FitContext & { signal: AbortSignal };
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
  const loadModel = modelLoader(flags.model);
  if (request.hasModel) await loadModel();

  const status = new StatusLine();
  const stop = new AbortController();
  const restore = (): void => void process.off("SIGINT", interrupt);
  const interrupt = (): void => {
    stop.abort();
    setTimeout(restore, ECHO_MS).unref();
  };
  try {
    status.show(`Reading ${file}`);
    const prepared = await readRows(file, flags, request);
    const configured = configurationsFor(request, prepared);
    if (flags.out !== undefined) await makeFolder(flags.out);

    const watcher: Fitting["watcher"] = {
      onStart: (configuration, position) =>
        status.show(
          `Fitting ${configuration.learner.id} (${position + 1} of ${configured.configurations.length})`,
          adviceOn(configuration),
        ),
      async onEnd(result) {
        if (flags.out !== undefined && "tree" in result)
          await writeTextFile(join(flags.out, `${result.learner}.json`), saveTree(result.tree));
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
  const table = await readTableFile(file, overridesOf(flags));
  const testShare = flags.test === undefined ? request.testShare : 0;
  const prepared = prepareRequest(table, { ...withColumnsOf(table, request), testShare }, basename(file));
  if (flags.test === undefined) return prepared;

  const { test, warnings } = await readTestFile(flags.test, prepared.train, flags);
  if (request.testShare) warnings.unshift("--test-share had no effect: the test rows are those of --test.");
  return { ...prepared, test, warnings: [...prepared.warnings, ...warnings] };
}

async function readTestFile(
  file: string,
  train: Dataset,
  flags: ReadFlags,
): Promise<{ test: Dataset; warnings: string[] }> {
  const like = {
    task: train.target.task,
    target: train.target.schema,
    weight: train.target.weightColumn,
    classes: train.target.task === "classification" ? train.target.classes : [],
    columns: train.features.map((feature) => feature.schema),
  };
  const table = await readTableFile(file, { ...overridesOf(flags), like, everyRow: flags.everyRow ?? false });
  return inFile(file, () => {
    const { target, tableRows, warnings } = targetFor(table, like);
    if (tableRows.length === 0) {
      throw new InputError(
        `No row has a value for "${like.target.name}" to score against. Use a labelled file.`,
      );
    }
    const features = featuresFor(table, like.columns).map(({ schema, values }) => ({
      schema,
      values: gather(values, tableRows),
    }));
    return {
      test: { rows: tableRows.length, features, target: { ...train.target, ...target } },
      warnings: [...table.warnings, ...warnings].map((warning) => `${file}: ${warning}`),
    };
  });
}
