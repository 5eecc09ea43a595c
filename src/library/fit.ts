import { InputError } from "../core/input-error.ts";
import { fitEnsemble as fitMembers, SAMPLING_OPTIONS, type Sampling } from "../learners/ensemble.ts";
import type { FitContext, FitOptions, Learner, MaxDepth } from "../learners/learner.ts";
import { DEFAULT_FIT_OPTIONS } from "../learners/learner.ts";
import { checkModel } from "../learners/metatree/check-model.ts";
import type { SplitModel } from "../learners/metatree/model.ts";
import { findLearner, LEARNERS } from "../learners/registry.ts";
import { loadModel } from "../runtime/model/load.ts";
import type { Dataset } from "../table/dataset.ts";
import type { Table } from "../table/table.ts";
import { type DatasetOptions, toDataset } from "../table/training.ts";
import type { Ensemble } from "../tree/ensemble.ts";
import type { Tree } from "../tree/tree.ts";

export interface TreeOptions extends DatasetOptions, Pick<FitContext, "signal" | "onProgress"> {
  /** A learner's id. By default `metatree`, or `cart` for regression. */
  learner?: string;
  /** Splits on the longest path: a number (2 by default), `"none"` or `"auto"`. */
  maxDepth?: MaxDepth;
  seed?: number;
  /** The penalty for each leaf, for `gosdt`. */
  lambda?: number;
  /** A network for `metatree` in place of the shipped one: ONNX bytes, a path, a URL, or what `loadModel` gave. */
  model?: Uint8Array | string | URL | SplitModel;
  /** Hears each guess made about the table, and each warning from the learner. */
  onWarning?: (warning: string) => void;
  /** Any option that a learner lists in `LEARNERS`. Those of other learners are ignored. */
  [option: string]: unknown;
}

export interface EnsembleOptions extends TreeOptions, Sampling {}

/** Fits one tree on every labelled row. The same table and options always give the same tree. */
export async function fit(table: Table, options: TreeOptions = {}): Promise<Tree> {
  const { learner, data, settings, context } = prepare(table, options);
  return passOnWarnings(await learner.fit(data, settings, context), options);
}

/** Fits up to 100 trees, each on a sample of the rows and columns. They predict by majority, or by their mean. */
export async function fitEnsemble(table: Table, options: EnsembleOptions = {}): Promise<Ensemble> {
  const { trees, rowShare, columnShare, ...others } = options;
  const { learner, data, settings, context } = prepare(table, others);
  const sampling = { trees, rowShare, columnShare };
  return passOnWarnings(await fitMembers(learner, data, settings, sampling, context), options);
}

interface Job {
  learner: Learner;
  data: Dataset;
  settings: FitOptions;
  context: FitContext;
}

function prepare(table: Table, options: TreeOptions): Job {
  const {
    learner: id,
    target,
    task,
    include,
    exclude,
    model,
    signal,
    onProgress,
    onWarning,
    ...rest
  } = options;
  const { maxDepth = DEFAULT_FIT_OPTIONS.maxDepth, seed = DEFAULT_FIT_OPTIONS.seed, ...own } = rest;
  if (!Array.isArray(table?.columns))
    throw new InputError("The first argument must be what `await readTable()` gave.");
  for (const [name, value] of Object.entries(own)) if (value !== undefined) checkIsOption(name);

  const { data, warnings } = toDataset(table, { target, task, include, exclude });
  for (const warning of warnings) onWarning?.(warning);
  return {
    learner: findLearner(id ?? (data.target.task === "classification" ? "metatree" : "cart")),
    data,
    settings: { ...(own as Partial<FitOptions>), maxDepth, seed },
    context: { signal, onProgress, loadModel: () => openModel(model) },
  };
}

/** The shipped network, or the user's once it has proved that it can grow a tree. */
export async function openModel(source?: TreeOptions["model"]): Promise<SplitModel> {
  if (source === undefined) return loadModel();
  const model = typeof source === "object" && "run" in source ? source : await loadModel(source);
  await checkModel(model);
  return model;
}

/** A misspelt option would otherwise give a sound tree that is not the one asked for. */
function checkIsOption(name: string): void {
  const known = new Set(LEARNERS.flatMap((learner) => learner.options.map((option) => option.name)));
  if (known.has(name)) return;
  if (SAMPLING_OPTIONS.some((option) => option.name === name)) {
    throw new InputError(`"${name}" is an option of ensembles. Call fitEnsemble in place of fit.`);
  }
  throw new InputError(
    `There is no option "${name}". Learners take maxDepth, seed, ${[...known].join(", ")}.`,
  );
}

function passOnWarnings<T extends Tree | Ensemble>(fitted: T, { onWarning }: TreeOptions): T {
  for (const warning of fitted.report?.warnings ?? []) onWarning?.(warning);
  return fitted;
}
