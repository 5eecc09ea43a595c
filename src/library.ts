import { InputError } from "./core/input-error.ts";
import { SAMPLING_OPTIONS, type Sampling } from "./learners/ensemble.ts";
import type { FitContext, MaxDepth } from "./learners/learner.ts";
import type { SplitModel } from "./learners/metatree/model.ts";
import { DEFAULT_LEARNER } from "./learners/registry.ts";
import { modelLoader } from "./runtime/model/load.ts";
import { type ComparisonResult, compareDirectly } from "./study/compare/direct.ts";
import { fitPredictor } from "./study/compare/trial.ts";
import { applyEdit, checkEdit, type Edit } from "./study/edit/editing.ts";
import type { Prepared } from "./study/problem/problem.ts";
import { enrol, type LearnerRequest, type ProblemRequest, prepareRequest } from "./study/problem/request.ts";
import { matchName } from "./table/find-column.ts";
import type { Table } from "./table/table.ts";
import type { Ensemble, Predictor } from "./tree/ensemble.ts";
import type { Tree } from "./tree/tree.ts";

/** What `fit` and `compare` both take. */
export interface CommonOptions
  extends Omit<ProblemRequest, "testShare">,
    Pick<FitContext, "signal" | "onProgress"> {
  /** Splits on the longest path: a number (2, unless `maxLeaves` is given), `"none"` or `"auto"`. */
  maxDepth?: MaxDepth;
  /** The penalty for each leaf, for `gosdt`. */
  lambda?: number;
  /** A network for `metatree` in place of the shipped one: ONNX bytes, a path, a URL, or what `loadModel` gave. */
  model?: Uint8Array | string | URL | SplitModel;
  /** Hears each guess made about the table, each option that had no effect, and each warning from a learner. */
  onWarning?: (warning: string) => void;
  /** Any option that a learner lists in `LEARNERS`. */
  [option: string]: unknown;
}

export interface TreeOptions extends CommonOptions {
  /** A learner's id. By default `metatree`, or `cart` for regression. */
  learner?: string;
}

export interface EnsembleOptions extends TreeOptions, Sampling {}

export interface CompareOptions extends CommonOptions, Pick<ProblemRequest, "testShare"> {
  /** Learners' ids, or `"all"`. By default, those that the page starts with and that suit the task. */
  learners?: readonly string[] | "all";
}

export type EditOptions = Pick<CommonOptions, "model" | "signal" | "onWarning">;

/** Any other option is taken for a learner's own. */
const COMMON_OPTIONS = [
  ...["target", "task", "include", "exclude", "testLatest", "testGroups", "costs", "positive", "minRecall"],
  ...["maxDepth", "maxLeaves", "minLeaf", "seed", "model", "signal", "onProgress", "onWarning"],
];

/** Fits one tree on every labelled row. The same table and options always give the same tree. */
export async function fit(table: Table, options: TreeOptions = {}): Promise<Tree> {
  return (await fitOne(table, options)) as Tree;
}

/** Fits up to 100 trees, each on a sample of the rows and columns. They predict by majority, or by their mean. */
export async function fitEnsemble(table: Table, options: EnsembleOptions = {}): Promise<Ensemble> {
  const { trees, rowShare, columnShare, ...others } = options;
  return (await fitOne(table, others, { trees, rowShare, columnShare })) as Ensemble;
}

/** Says which learner's tree to use, and whether the difference is real, with the page's folds, figures and words. */
export async function compare(table: Table, options: CompareOptions = {}): Promise<ComparisonResult> {
  const { learners, testShare, ...others } = options;
  const { prepared, request, context } = open(table, others, testShare);
  const enrolled = enrol({ ...request, learners, inComparison: true }, prepared);
  if (request.hasModel) await context.loadModel?.(); // A bad file is bad input, not a learner that failed.
  const { result } = await compareDirectly(
    prepared,
    enrolled,
    { ...context, onProgress: undefined },
    {
      onChange: ({ findings: { done, total } }) => options.onProgress?.({ done: done / Math.max(1, total) }),
    },
  );
  for (const warning of result.warnings) options.onWarning?.(warning);
  return result as ComparisonResult;
}

/**
 * Changes one node of a tree by hand, and gives a new tree that is counted on the table's labelled rows. An edit
 * that is impossible throws an `InputError` with the reason.
 */
export async function editTree(
  tree: Tree,
  table: Table,
  edit: Edit,
  options: EditOptions = {},
): Promise<Tree> {
  if (!Array.isArray(tree?.nodes))
    throw new InputError("The first argument must be one tree, as `fit` or `loadTree` gave it.");
  if (!Array.isArray(table?.columns))
    throw new InputError("The second argument must be what `await readTable()` gave.");
  checkEdit(edit);
  // A learner is offered the tree's own columns, or it might regrow a branch on a leak that was left out.
  const names = table.columns.map(({ name }) => name);
  const wanted = [...tree.columns.map(({ name }) => name), edit.split?.column ?? []].flat();
  const include = wanted.flatMap((name) => matchName(names, name) ?? []);
  const exclude = names.filter((name) => !include.includes(name));
  const prepared = prepareRequest(table, {
    target: tree.target.name,
    task: tree.task,
    include,
    exclude,
    testShare: 0,
  });
  const { signal, model, onWarning } = options;
  const edited = await applyEdit(prepared, tree, edit, { signal, loadModel: modelLoader(model) });
  for (const warning of edited.report?.warnings ?? []) onWarning?.(warning);
  return edited;
}

async function fitOne(
  table: Table,
  { learner, ...options }: TreeOptions,
  sampling?: Sampling,
): Promise<Predictor> {
  const { prepared, request, context } = open(table, options, 0);
  const { task } = prepared.data.target;
  const learners = [learner ?? DEFAULT_LEARNER[task].id];
  const { configurations, warnings } = enrol({ ...request, learners, sampling }, prepared);
  for (const warning of [...prepared.warnings, ...warnings]) options.onWarning?.(warning);
  const fitted = await fitPredictor(configurations[0], prepared.train, context);
  for (const warning of fitted.report?.warnings ?? []) options.onWarning?.(warning);
  return fitted;
}

function open(
  table: Table,
  given: CommonOptions,
  testShare?: number,
): { prepared: Prepared; request: LearnerRequest; context: FitContext } {
  const { maxDepth, seed, maxLeaves, minLeaf, model, signal, onProgress } = given;
  const options = Object.fromEntries(
    Object.entries(given).filter(([name]) => !COMMON_OPTIONS.includes(name)),
  );
  if (!Array.isArray(table?.columns))
    throw new InputError("The first argument must be what `await readTable()` gave.");
  const misplaced = SAMPLING_OPTIONS.find(({ name }) => options[name] !== undefined);
  if (misplaced)
    throw new InputError(`"${misplaced.name}" is an option of ensembles, which fitEnsemble grows.`);
  return {
    prepared: prepareRequest(table, { ...given, testShare }),
    request: { maxDepth, seed, maxLeaves, minLeaf, options, hasModel: model !== undefined },
    context: { signal, onProgress, loadModel: modelLoader(model) },
  };
}
