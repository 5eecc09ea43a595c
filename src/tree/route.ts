import { InputError } from "../core/input-error.ts";
import { allRows, type Dataset, type Feature, levelsOf } from "../table/dataset.ts";
import type { Split, Term, Tree } from "./tree.ts";

/** Some rows' columns, looked up by name. Categories are matched by label, so their codes may be any. */
export type FeatureLookup = (column: string) => Feature;

export function featureLookup(features: Feature[]): FeatureLookup {
  const byName = new Map(features.map((feature) => [feature.schema.name, feature]));
  return (column) => {
    const feature = byName.get(column);
    if (!feature) throw new InputError(`The tree needs a column named "${column}". Add it to the data.`);
    return feature;
  };
}

/** Gives the child, counting from 0, that a row takes. */
export type Router = (row: number) => number;

/** The one definition of what a split means. Exports are tested against it. */
export function routerFor(split: Split, lookup: FeatureLookup): Router {
  if (split.kind === "oblique") {
    const sum = termSum(split.terms, lookup);
    return (row) => (sum(row) <= split.threshold ? 0 : 1);
  }
  const feature = lookup(split.column);
  const { values } = feature;
  if (split.kind === "missing") return (row) => (Number.isNaN(values[row]) ? 1 : 0);

  const { missing } = split;
  if (split.kind === "threshold") {
    const { threshold } = split;
    return (row) => (Number.isNaN(values[row]) ? missing : Number(values[row] > threshold));
  }
  const childOfLabel = new Map(split.groups.flatMap((group, child) => group.map((level) => [level, child])));
  const childOfCode = levelsOf(feature).map((level) => childOfLabel.get(level) ?? split.unseen);
  return (row) => (Number.isNaN(values[row]) ? missing : childOfCode[values[row]]);
}

export function termSum(terms: Term[], lookup: FeatureLookup): (row: number) => number {
  const bound = terms.map(({ column, level, weight, fill }) => {
    const feature = lookup(column);
    const code = level === undefined ? null : levelsOf(feature).indexOf(level);
    return { values: feature.values, code, weight, fill };
  });
  return (row) => {
    let sum = 0;
    for (const { values, code, weight, fill } of bound) {
      const value = values[row];
      if (!Number.isFinite(value)) sum += weight * fill;
      else sum += weight * (code === null ? value : Number(value === code));
    }
    return sum;
  };
}

/** Reorders `rows` so that each child's rows lie together, still in order, and returns a view of each part. */
export function partitionRows(rows: Int32Array, router: Router, childCount: number): Int32Array[] {
  if (childCount === 2) return partitionInTwo(rows, router);
  const childOf = new Int32Array(rows.length);
  const next = new Int32Array(childCount + 1);
  for (let i = 0; i < rows.length; i++) {
    childOf[i] = router(rows[i]);
    next[childOf[i] + 1]++;
  }
  const parts: Int32Array[] = [];
  for (let child = 0; child < childCount; child++) {
    next[child + 1] += next[child];
    parts.push(rows.subarray(next[child], next[child + 1]));
  }
  const before = rows.slice();
  for (let i = 0; i < before.length; i++) rows[next[childOf[i]]++] = before[i];
  return parts;
}

/** The usual case, in one pass: each row is written to both sides, and only its own side advances. */
function partitionInTwo(rows: Int32Array, router: Router): Int32Array[] {
  const second = new Int32Array(rows.length);
  let firstCount = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    rows[firstCount] = second[i - firstCount] = row;
    firstCount += 1 - router(row);
  }
  rows.set(second.subarray(0, rows.length - firstCount), firstCount);
  return [rows.subarray(0, firstCount), rows.subarray(firstCount)];
}

/** Calls `visit` for every node, parents first, with the rows that reach it. The list is valid only during the call. */
export function visitNodes(
  tree: Tree,
  features: Feature[],
  rowCount: number,
  visit: (node: number, rows: Int32Array) => void,
): void {
  const lookup = featureLookup(features);
  const waiting = new Map([[0, allRows(rowCount)]]);
  for (const [node, rows] of waiting) {
    visit(node, rows);
    const { split, children } = tree.nodes[node];
    if (!split || !children) continue;
    const parts = partitionRows(rows, routerFor(split, lookup), children.length);
    for (const [position, child] of children.entries()) waiting.set(child, parts[position]);
  }
}

/** The rows that reach one node, in ascending order. */
export function rowsAt(tree: Tree, { features, rows }: Dataset, node: number): Int32Array {
  let found: Int32Array = new Int32Array();
  visitNodes(tree, features, rows, (visited, reaching) => {
    if (visited === node) found = reaching.slice();
  });
  return found;
}

/** The rows that reach a split on a column's labels, in any of the trees. */
export function rowsAskedAbout(
  column: string,
  trees: Tree[],
  features: Feature[],
  rowCount: number,
): Int32Array {
  const isAsked = new Uint8Array(rowCount);
  for (const tree of trees) {
    visitNodes(tree, features, rowCount, (node, rows) => {
      const { split } = tree.nodes[node];
      if (split?.kind === "category" && split.column === column) for (const row of rows) isAsked[row] = 1;
    });
  }
  return allRows(rowCount).filter((row) => isAsked[row]);
}

/** For each row, the position in `tree.nodes` of the leaf that it reaches. */
export function leavesOfRows(tree: Tree, features: Feature[], rowCount: number): Int32Array {
  const leaves = new Int32Array(rowCount);
  visitNodes(tree, features, rowCount, (node, rows) => {
    if (tree.nodes[node].split) return;
    for (let i = 0; i < rows.length; i++) leaves[rows[i]] = node;
  });
  return leaves;
}

/** The nodes that one row passes, from the root to its leaf. */
export function pathOfRow(tree: Tree, features: Feature[], row: number): number[] {
  const lookup = featureLookup(features);
  const path = [0];
  for (let node = tree.nodes[0]; node.split && node.children; ) {
    const child = node.children[routerFor(node.split, lookup)(row)];
    path.push(child);
    node = tree.nodes[child];
  }
  return path;
}
