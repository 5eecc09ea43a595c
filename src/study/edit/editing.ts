import { InputError } from "../../core/input-error.ts";
import { bestByColumn } from "../../learners/core/rivals.ts";
import type { FitContext } from "../../learners/learner.ts";
import { optimiseAroundLocks } from "../../learners/local-search/tao/around-locks.ts";
import { allRows } from "../../table/dataset.ts";
import { findColumn } from "../../table/find-column.ts";
import { quoted } from "../../table/wording.ts";
import { branchOf, type Draft, draftsOf } from "../../tree/assemble.ts";
import { type SplitChoice, spelledSplit, withMissingSide } from "../../tree/chosen-split.ts";
import { nodeAt, prune, setLabel, setLock, setSplit, withBranch } from "../../tree/edit.ts";
import { roundThresholds } from "../../tree/round.ts";
import { withShortCuts } from "../../tree/short-cuts.ts";
import type { Split, Tree } from "../../tree/tree.ts";
import { criterionOf } from "../inspect/rivals.ts";
import { type ScoredTree, scoreSavedTree } from "../inspect/saved-tree.ts";
import type { Prepared } from "../problem/problem.ts";
import { type EditContext, editContextOf, reached } from "./context.ts";
import { type Regrowth, regrow, regrowBelow } from "./regrow.ts";

/** One change to a tree. Give `at`, and exactly one of the others. */
export interface Edit {
  /** Child numbers from the root, counting from 0. By default the root. */
  at?: readonly number[];
  /** On the node's own column, what lies below it stays. On another, the tree's own learner grows that again, to the depth that it had. */
  split?: SplitChoice;
  /** Makes the node a leaf. */
  prune?: true;
  /** What a leaf predicts, whatever its rows say. `null` takes that back. */
  label?: string | number | null;
  /** Has a learner grow the branch again. Locked splits stay, with those above them. */
  regrow?: Regrowth;
  /** No edit changes or removes a locked split. */
  lock?: boolean;
  /** Has TAO improve the branch's unlocked splits. */
  optimise?: true;
  /** Rounds the branch's unlocked thresholds to values that a person can remember. */
  round?: true;
  /** Changes no split, and only counts the rows again. */
  recount?: true;
}

const ACTIONS = ["split", "prune", "label", "regrow", "lock", "optimise", "round", "recount"] as const;

/** For the page: the edited tree, with its scores and charts. */
export async function editAndScore(
  prepared: Prepared,
  { tree, edit }: { tree: Tree; edit: Edit },
  context: FitContext,
): Promise<ScoredTree> {
  return scoreSavedTree(prepared, await applyEdit(prepared, tree, edit, context));
}

/** A new tree, counted on the training rows. Throws an `InputError` that gives the reason if the edit is impossible. */
export async function applyEdit(
  prepared: Prepared,
  given: Tree,
  edit: Edit,
  context: FitContext,
): Promise<Tree> {
  checkEdit(edit);
  const editing = editContextOf(prepared, given);
  const { tree, data } = editing;
  const node = nodeAt(tree, edit.at ?? []);
  if (edit.split) {
    const edited = setSplit(tree, data, node, await splitOf(prepared, editing, node, edit.split, context));
    return regrowBelow(tree, editContextOf(prepared, edited), node, context);
  }
  if (edit.prune) return prune(tree, data, node);
  if (edit.label !== undefined) return setLabel(tree, data, node, edit.label);
  if (edit.regrow) return regrow(editing, node, edit.regrow, context);
  if (edit.lock !== undefined) return setLock(tree, data, node, edit.lock);
  if (edit.optimise) return optimise(editing, node, context);
  if (edit.round) return roundThresholds(tree, data, node);
  return withBranch(tree, data, 0, (root) => root); // Every edit recounts.
}

export function checkEdit(edit: Edit): void {
  const { at = [], ...rest } = edit ?? {};
  const given = Object.entries(rest).filter(
    ([name, value]) => value !== undefined && (value !== false || name === "lock"),
  );
  const names = given.map(([name]) => name);
  if (names.length !== 1 || !ACTIONS.some((action) => action === names[0])) {
    const found = names.length === 0 ? "none" : names.join(" and ");
    throw new InputError(`An edit takes exactly one of ${ACTIONS.join(", ")}, and this one has ${found}.`);
  }
  if (!Array.isArray(at))
    throw new InputError(`"at" must list child numbers, such as [] for the root or [0, 1].`);
  const { split, regrow } = edit;
  if (names[0] === "split" && typeof split?.column !== "string")
    throw new InputError('A split needs a column, such as { column: "age" }.');
  if (names[0] === "regrow" && typeof regrow?.learner !== "string")
    throw new InputError('Regrowing needs a learner, such as { learner: "cart" }.');
  const stray = Object.keys(split ?? {}).find(
    (name) => !["column", "threshold", "groups", "missing"].includes(name),
  );
  if (stray) throw new InputError(`A split takes column, threshold, groups and missing, not "${stray}".`);
}

async function splitOf(
  { table, problem }: Prepared,
  { tree, dataAt, minLeaf }: EditContext,
  node: number,
  choice: SplitChoice,
  context: FitContext,
): Promise<Split> {
  // A person may choose a column against a direction, and the split is then marked.
  const data = { ...reached(dataAt(node)), bounded: undefined };
  const named = (name: string) => data.features.find(({ schema }) => schema.name === name);
  const feature = named(choice.column) ?? named(findColumn(table, choice.column).name);
  if (!feature) {
    const isTarget = findColumn(table, choice.column).name === problem.target;
    throw new InputError(
      `${quoted(choice.column)} is ${isTarget ? "the target, which a tree may not ask about" : "left out of the columns to learn from"}.`,
    );
  }
  const present = tree.nodes[node].split;
  const isOnlySide =
    choice.missing !== undefined && present && "column" in present && present.column === feature.schema.name;
  const { criterion } = criterionOf(tree, data.target);
  const split =
    spelledSplit(choice, feature, present, data.target.weights) ??
    (isOnlySide
      ? { ...present }
      : (await bestByColumn({ ...data, features: [feature] }, { criterion, minLeaf }, context))[0]);
  if (!split) {
    const reason = criterion.enter(allRows(data.rows)).isPure
      ? "The training rows here all have the same target"
      : `${quoted(feature.schema.name)} cannot split the training rows here${minLeaf > 1 ? ` into leaves of ${minLeaf} or more` : ""}`;
    throw new InputError(`${reason}, so there is no best split to find.`);
  }
  return choice.missing === undefined ? split : withMissingSide(split, choice.missing);
}

async function optimise(
  { tree, data, dataAt, minLeaf }: EditContext,
  node: number,
  context: FitContext,
): Promise<Tree> {
  const top = draftsOf(tree)[node];
  // A value that was set by hand is searched around on the scale of the fit, and then given back to the last digit.
  const given = new Map<Draft["label"], Draft["label"]>();
  for (const draft of tree.logTarget ? branchOf(top) : []) {
    if (typeof draft.label !== "number") continue;
    const logarithm = Math.log(Math.max(draft.label, Number.MIN_VALUE));
    given.set(logarithm, draft.label);
    draft.label = logarithm;
  }
  const optimised = await optimiseAroundLocks(top, reached(dataAt(node)), minLeaf, context);
  for (const draft of branchOf(optimised)) draft.label = given.get(draft.label) ?? draft.label;
  const before = new Set(tree.nodes.map(({ split }) => split));
  const edited = withBranch(tree, data, node, () => optimised);
  return withShortCuts(edited, data, (split) => !before.has(split));
}
