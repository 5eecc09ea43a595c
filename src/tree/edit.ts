// Edits by hand. Each gives a new tree, counted afresh on `data`, or throws an `InputError` that says why it cannot.
import { InputError } from "../core/input-error.ts";
import type { Dataset } from "../table/dataset.ts";
import { matchName } from "../table/find-column.ts";
import { typedValue } from "../table/typed-row.ts";
import { quoted, quotedList } from "../table/wording.ts";
import { assembleTree, branchOf, type Draft, draftsOf } from "./assemble.ts";
import { withCounts } from "./counts.ts";
import { describeSplit } from "./describe.ts";
import { flagRiskiest } from "./flagging.ts";
import { countOf } from "./format.ts";
import { branchCount, lineageOf, parentsOf } from "./shape.ts";
import { EDITED, type Split, type Tree } from "./tree.ts";

/** The node that is reached by taking these children, counting from 0, from the root. */
export function nodeAt({ nodes }: Tree, path: readonly number[]): number {
  return path.reduce((node, child, depth) => {
    const { children = [] } = nodes[node];
    if (Number.isInteger(child) && children[child] !== undefined) return children[child];
    const found =
      children.length === 0
        ? "is a leaf"
        : `has ${countOf(children.length, "child", "children")}, counted from 0`;
    throw new InputError(
      `There is no node at [${path.join(", ")}]: the one at [${path.slice(0, depth).join(", ")}] ${found}.`,
    );
  }, 0);
}

/** The inverse of `nodeAt`. Unlike a position in `nodes`, a path outlasts edits to other branches. */
export function pathTo(tree: Tree, node: number): number[] {
  const lineage = lineageOf(tree, node);
  return lineage.slice(1).map((child, depth) => tree.nodes[lineage[depth]].children?.indexOf(child) ?? 0);
}

/** As much of a path as the tree still has. */
export function surviving({ nodes }: Tree, path: number[]): number[] {
  let node: number | undefined = 0;
  return path.filter((child) => {
    node = node === undefined ? node : nodes[node].children?.[child];
    return node !== undefined;
  });
}

/** Every edit comes down to this, so none can change or remove a locked split. */
export function withBranch(tree: Tree, data: Dataset, node: number, change: (branch: Draft) => Draft): Tree {
  const drafts = draftsOf(tree);
  const locks = lockedIn(drafts[node]);
  const branch = change(drafts[node]);
  const kept = new Set(branchOf(branch).map(({ split }) => split));
  const lost = locks.find((split) => !kept.has(split));
  if (lost)
    throw new InputError(`The split ${quoted(describeSplit(tree, lost, 3))} is locked. Unlock it first.`);

  const siblings = drafts[parentsOf(tree)[node]]?.children;
  siblings?.splice(siblings.indexOf(drafts[node]), 1, branch);
  const options = tree.learner === EDITED ? tree.options : { ...tree.options, startedFrom: tree.learner };
  const provenance = { learner: EDITED, options, classWeights: tree.classWeights };
  return withCounts(flagRiskiest(assembleTree(node === 0 ? branch : drafts[0], data, provenance)));
}

export function lockedIn(top: Draft): Split[] {
  return branchOf(top).flatMap(({ locked, split }) => (locked && split ? [split] : []));
}

/** What lies below stays if the split is only adjusted, but for branches that no row reaches any more. On another column it would mean something else, so it goes. */
export function setSplit(tree: Tree, data: Dataset, node: number, split: Split): Tree {
  const edited = withBranch(tree, data, node, ({ split: old, children = [] }) => {
    const count = branchCount(split);
    const isAdjusted = isSameSubject(old, split) && children.length === count;
    return withoutEmptyGroups(split, isAdjusted ? children : Array.from({ length: count }, () => ({})));
  });
  if (edited.nodes[node].children?.some((child) => edited.nodes[child].rows === 0)) {
    throw new InputError(
      `No training row here would take one of the branches of ${quoted(describeSplit(edited, split, 3))}.`,
    );
  }
  if (edited.nodes.every(({ rows }) => rows > 0)) return edited;
  const counted = draftsOf(edited);
  const isDead = new Map(counted.map((draft, place) => [draft, edited.nodes[place].rows === 0]));
  return withBranch(edited, data, node, () => withoutDeadBranches(counted[node], isDead));
}

/** A split that sends all its rows one way gives its place to that branch, unless a lock would go with it. */
function withoutDeadBranches(top: Draft, isDead: Map<Draft, boolean>): Draft {
  const live = top.children?.filter((child) => !isDead.get(child) || lockedIn(child).length > 0);
  if (live?.length === 1 && !top.locked) return withoutDeadBranches(live[0], isDead);
  return { ...top, children: top.children?.map((child) => withoutDeadBranches(child, isDead)) };
}

export function leavesIn(top: Draft): number {
  return branchOf(top).filter(({ split }) => !split).length;
}

export function isSameSubject(a: Split | undefined, b: Split): boolean {
  return a?.kind === b.kind && "column" in a && "column" in b && a.column === b.column;
}

/** A branch whose last level has moved out goes, as long as two are left. */
function withoutEmptyGroups(split: Split, children: Draft[]): Draft {
  if (split.kind !== "category") return { split, children };
  const kept = [...split.groups.keys()].filter((child) => split.groups[child].length > 0);
  if (kept.length < 2 || kept.length === children.length) return { split, children };
  const [missing, unseen] = [split.missing, split.unseen].map((child) => Math.max(0, kept.indexOf(child)));
  return {
    split: { ...split, groups: kept.map((child) => split.groups[child]), missing, unseen },
    children: kept.map((child) => children[child]),
  };
}

export function prune(tree: Tree, data: Dataset, node: number): Tree {
  if (!tree.nodes[node].split)
    throw new InputError("That node is a leaf already, so there is nothing to prune.");
  return withBranch(tree, data, node, () => ({}));
}

export function setLock(tree: Tree, data: Dataset, node: number, locked: boolean): Tree {
  if (!tree.nodes[node].split) throw new InputError("Only a split can be locked, and that node is a leaf.");
  return withBranch(tree, data, node, (branch) => ({ ...branch, locked }));
}

/** With `null`, the leaf predicts by its rows again. */
export function setLabel(tree: Tree, data: Dataset, node: number, label: string | number | null): Tree {
  if (tree.nodes[node].split) throw new InputError("Only a leaf has a label. Prune that node first.");
  return withBranch(tree, data, node, ({ name }) => ({
    name,
    ...(label !== null && { label: checkedLabel(tree, label) }),
  }));
}

function checkedLabel({ task, classes, target }: Tree, label: string | number): string | number {
  if (task === "regression") return typedValue(target, label);
  const found = matchName(classes, String(label));
  if (found !== undefined) return found;
  throw new InputError(
    `${quoted(target.name)} has no class ${quoted(String(label))}. It has ${quotedList(classes, 12)}.`,
  );
}
