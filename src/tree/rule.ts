import {
  describeBranches,
  describeFills,
  describeLevels,
  describeRun,
  describeSubject,
  type LevelSet,
  levelsOfBranch,
  mayBeMissing,
  missingBranch,
} from "./describe.ts";
import { formatValue } from "./format.ts";
import { columnOf } from "./shape.ts";
import type { CategorySplit, ObliqueSplit, ThresholdSplit, Tree } from "./tree.ts";

/** The values of one column that the splits on a path let through. */
interface Allowed {
  above?: number;
  atMost?: number;
  levels?: LevelSet;
  values: boolean;
  missing: boolean;
}

/** Keyed by column, so that splits on one column make one condition. An oblique split keeps the child taken. */
type Path = Map<string | ObliqueSplit, Allowed | number>;

const ANYTHING: Allowed = { values: true, missing: true };

/** The conditions, in words, that a row meets exactly when it reaches the node. The root has none. */
export function ruleOfNode(tree: Tree, target: number): string[] {
  let path: Path = new Map();
  for (let node = 0; node !== target; ) {
    // In preorder, a node lies under the last child that is not past it.
    const children = tree.nodes[node].children ?? [];
    const branch = children.findLastIndex((child) => child <= target);
    if (branch === -1) throw new RangeError(`The tree has no node ${target}.`);
    path = extend(path, tree, node, branch);
    node = children[branch];
  }
  return describePath(tree, path);
}

/** Every leaf with its rule, from left to right. */
export function* rulesOfLeaves(tree: Tree): Generator<{ leaf: number; conditions: string[] }> {
  const waiting = new Map<number, Path>([[0, new Map()]]);
  for (const [node, { children }] of tree.nodes.entries()) {
    const path: Path = waiting.get(node) ?? new Map();
    waiting.delete(node);
    if (!children) yield { leaf: node, conditions: describePath(tree, path) };
    for (const [branch, child] of children?.entries() ?? []) {
      waiting.set(child, extend(path, tree, node, branch));
    }
  }
}

function extend(path: Path, tree: Tree, node: number, branch: number): Path {
  const { split } = tree.nodes[node];
  if (!split) return path;
  if (split.kind === "oblique") return new Map(path).set(split, branch);
  const before = (path.get(split.column) ?? ANYTHING) as Allowed;
  const after = { ...before, missing: before.missing && branch === missingBranch(split) };
  if (split.kind === "threshold") narrowRange(after, split, branch);
  else if (split.kind === "category") narrowLevels(after, split, branch);
  else if (branch === 1) after.values = false;
  return new Map(path).set(split.column, after);
}

function narrowRange(allowed: Allowed, { threshold: cut }: ThresholdSplit, branch: number): void {
  if (branch === 0) allowed.atMost = Math.min(allowed.atMost ?? Infinity, cut);
  else allowed.above = Math.max(allowed.above ?? -Infinity, cut);
  if ((allowed.above ?? -Infinity) >= (allowed.atMost ?? Infinity)) allowed.values = false;
}

function narrowLevels(allowed: Allowed, split: CategorySplit, branch: number): void {
  const { listed, except } = levelsOfBranch(split, branch);
  const before = allowed.levels ?? { listed: [], except: true };
  if (except && before.except) {
    allowed.levels = { listed: [...new Set([...before.listed, ...listed])], except };
    return;
  }
  const [named, filter] = except ? [before, { listed, except }] : [{ listed, except }, before];
  const inFilter = new Set(filter.listed);
  const kept = named.listed.filter((level) => inFilter.has(level) !== filter.except);
  allowed.levels = { listed: kept, except: false };
  if (kept.length === 0) allowed.values = false;
}

function describePath(tree: Tree, path: Path): string[] {
  return [...path].map(([subject, allowed]) =>
    typeof subject === "string"
      ? describeAllowed(tree, subject, allowed as Allowed)
      : describeSide(tree, subject, allowed as number),
  );
}

function describeSide(tree: Tree, split: ObliqueSplit, branch: number): string {
  const fills = describeFills(
    tree,
    split.terms.filter(({ column }) => mayBeMissing(tree, column)),
  );
  const test = `${describeSubject(tree, split)} ${describeBranches(tree, split)[branch]}`;
  return fills.length > 0 ? `${test} (${fills.join("; ")})` : test;
}

function describeAllowed(tree: Tree, column: string, allowed: Allowed): string {
  if (!allowed.values) return allowed.missing ? `${column} is missing` : `${column} has no value that fits`;
  const test = describeValues(tree, column, allowed);
  if (test === undefined) return allowed.missing ? `${column} is anything` : `${column} is present`;
  return allowed.missing && mayBeMissing(tree, column) ? `${test} (or missing)` : test;
}

function describeValues(tree: Tree, column: string, { above, atMost, levels }: Allowed): string | undefined {
  if (levels?.listed.length) {
    const { ordered, moreLevels, levels: all = [] } = columnOf(tree, column);
    const named = new Set(levels.listed);
    const others = { listed: all.filter((level) => !named.has(level)), except: !levels.except };
    const [taken, barred] = levels.except ? [others, levels] : [levels, others];
    const run = describeRun(tree, column, taken.listed);
    if (run) return `${column} is from ${run}`;
    // The shorter side is named, if all the labels are known. What is left of an order reads better in any case.
    const shorter = ordered || taken.listed.length <= barred.listed.length ? taken : barred;
    const { listed, except } = moreLevels || shorter.listed.length === 0 ? levels : shorter;
    if (listed.length === 1) return `${column} is ${except ? "not " : ""}${describeLevels(listed)}`;
    return `${column} is ${except ? "none" : "one"} of ${describeLevels(listed)}`;
  }
  const text = (cut: number): string => formatValue(cut, columnOf(tree, column));
  if (atMost === undefined) return above === undefined ? undefined : `${column} > ${text(above)}`;
  return `${above === undefined ? "" : `${text(above)} < `}${column} ≤ ${text(atMost)}`;
}
