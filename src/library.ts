import { InputError } from "./core/input-error.ts";
import { SAMPLING_OPTIONS, type Sampling } from "./learners/ensemble.ts";
import type { FitContext } from "./learners/learner.ts";
import type { SplitModel } from "./learners/metatree/model.ts";
import { modelLoader } from "./runtime/model/load.ts";
import { type ComparisonResult, compareDirectly } from "./study/compare/direct.ts";
import { fitPredictor } from "./study/compare/trial.ts";
import { applyEdit, checkEdit, type Edit } from "./study/edit/editing.ts";
import { describeProblem, type Prepared } from "./study/problem/problem.ts";
import { configurationsFor, prepareRequest, type StudyRequest } from "./study/problem/request.ts";
import { FIT_SETTINGS, type ProblemOptions, type SettingOptions } from "./study/problem/settings.ts";
import { TestFile } from "./study/problem/test-file.ts";
import { matchName } from "./table/find-column.ts";
import type { Table } from "./table/table.ts";
import type { Ensemble, Predictor } from "./tree/ensemble.ts";
import { shareable } from "./tree/shareable.ts";
import type { Tree } from "./tree/tree.ts";
import { wrongWays } from "./tree/wrong-way.ts";

/** What `fit` and `compare` both take. */
export interface StudyOptions
  extends Omit<ProblemOptions, "testShare">,
    Pick<SettingOptions, "maxDepth">,
    Pick<FitContext, "signal" | "onProgress"> {
  /** The penalty for each leaf, for `gosdt`. */
  lambda?: number;
  /** A network for `metatree` in place of the shipped one: ONNX bytes, a path, a URL, or what `loadModel` gave. */
  model?: Uint8Array | string | URL | SplitModel;
  /** Hears each guess made about the table, each option that had no effect, and each warning from a learner. */
  onWarning?: (warning: string) => void;
  /** Any option that a learner lists in `LEARNERS`. */
  [option: string]: unknown;
}

export interface TreeOptions extends StudyOptions {
  /** A learner's id. By default `metatree`. */
  learner?: string;
}

export interface EnsembleOptions extends TreeOptions, Sampling {}

export interface CompareOptions extends StudyOptions, Pick<SettingOptions, "testShare" | "reference"> {
  /** Learners' ids, or `"all"`. By default, those that the page starts with and that suit the task. */
  learners?: readonly string[] | "all";
  /** A second table with the same columns. The trees then train on every row of the first, and are scored on this one. */
  test?: Table;
}

/** The tree's own formulas, filter, counts and directions hold, unless others are given. */
export type EditOptions = Pick<
  StudyOptions,
  "model" | "signal" | "onWarning" | "derive" | "where" | "count" | "monotone"
>;

/** Any other name in a call's options is taken for a learner's own option. */
const SETTING_NAMES = new Set<string>(FIT_SETTINGS.map(({ option }) => option));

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
  const { learners, reference, test, ...others } = options;
  if (test !== undefined && !Array.isArray(test?.columns))
    throw new InputError('"test" must be what `await readTable()` gave.');
  const { prepared, request, context } = open(table, others, test && new TestFile("test", test));
  const configured = configurationsFor({ ...request, learners, reference, inComparison: true }, prepared);
  if (request.hasModel) await context.loadModel?.(); // A bad file is bad input, not a learner that failed.
  const { result } = await compareDirectly(
    prepared,
    configured,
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
  const {
    signal,
    model,
    onWarning,
    where = tree.where,
    count = tree.count,
    monotone = tree.monotone,
  } = options;
  const described = [...tree.columns, tree.target].flatMap((column) => [...(column.inputs ?? []), column]);
  const own = table.columns.map(({ name }) => name);
  const formulas = described.flatMap(({ name, formula }) => (formula === undefined ? [] : [[name, formula]]));
  const derive = { ...Object.fromEntries(formulas), ...options.derive };
  const names = [...own, ...Object.keys(derive)];
  const { weight } = tree;
  if (weight !== undefined && matchName(names, weight) === undefined)
    throw new InputError(`The tree weighs its rows by "${weight}", and the table has no such column.`);
  // A learner is offered the tree's own columns, or it might regrow a branch on a leak that was left out.
  const wanted = [...tree.columns.map(({ name }) => name), edit.split?.column ?? []].flat();
  const include = wanted.flatMap((name) => matchName(names, name) ?? []);
  const exclude = names.filter((name) => !include.includes(name));
  const prepared = prepareRequest(table, {
    ...{ target: tree.target.name, task: tree.task, weight, derive, where, count, include, exclude },
    // A formula that the tree does not use is not saved with it, and its direction then binds nothing.
    monotone:
      options.monotone ??
      (monotone && Object.fromEntries(Object.entries(monotone).filter(([name]) => matchName(names, name)))),
    positive: monotone && tree.positive,
    // An edit goes by the costs that the tree has, and must not gain any by default.
    goal: "accuracy",
    testShare: 0,
  });
  const edited = await applyEdit(prepared, tree, edit, { signal, loadModel: modelLoader(model) });
  for (const warning of new Set(Object.values(wrongWays(edited, edited.monotone)))) onWarning?.(warning);
  for (const warning of edited.report?.warnings ?? []) onWarning?.(warning);
  return shareable(edited);
}

async function fitOne(
  table: Table,
  { learner = "metatree", ...options }: TreeOptions,
  sampling?: Sampling,
): Promise<Predictor> {
  const misplaced = ["testShare", "test"].find((name) => options[name] !== undefined);
  if (misplaced) throw new InputError(`"${misplaced}" is an option of compare. A fit learns from every row.`);
  const { prepared, request, context } = open(table, { ...options, testShare: 0 });
  const { configurations, warnings } = configurationsFor(
    { ...request, learners: [learner], sampling },
    prepared,
  );
  for (const warning of [...describeProblem(prepared).warnings, ...warnings]) options.onWarning?.(warning);
  const fitted = await fitPredictor(configurations[0], prepared.train, context);
  for (const warning of fitted.report?.warnings ?? []) options.onWarning?.(warning);
  return shareable(fitted);
}

function open(
  table: Table,
  { model, signal, onProgress, onWarning: _, ...given }: StudyOptions,
  testFile?: TestFile,
): { prepared: Prepared; request: StudyRequest; context: FitContext } {
  if (!Array.isArray(table?.columns))
    throw new InputError("The first argument must be what `await readTable()` gave.");
  const misplaced = SAMPLING_OPTIONS.find(({ name }) => given[name] !== undefined);
  if (misplaced)
    throw new InputError(`"${misplaced.name}" is an option of ensembles, which fitEnsemble grows.`);
  const entries = Object.entries(given);
  const request = {
    ...Object.fromEntries(entries.filter(([name]) => SETTING_NAMES.has(name))),
    options: Object.fromEntries(entries.filter(([name]) => !SETTING_NAMES.has(name))),
    hasModel: model !== undefined,
    testFile,
  };
  const context = { signal, onProgress, loadModel: modelLoader(model) };
  return { prepared: prepareRequest(table, request), request, context };
}
