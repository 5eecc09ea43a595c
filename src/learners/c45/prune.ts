import type { Pacer } from "../../core/pacer.ts";
import { allRows } from "../../table/dataset.ts";
import type { Cases } from "./cases.ts";
import { pessimisticEstimate } from "./error-estimate.ts";
import { EPSILON, heaviestBranch, makeLeaf, type Node } from "./node.ts";

/** The simpler tree wins unless it is expected to make this many more errors. */
const SLACK = 0.1 + EPSILON;

/**
 * Error-based pruning, in place and children first. A node gives way to a leaf, or with `raising` to the
 * subtree of its heaviest branch, whenever that is expected to do as well on new rows.
 */
export async function pruneTree(
  root: Node,
  cases: Cases,
  { confidence, raising }: { confidence: number; raising: boolean },
  pacer: Pacer,
): Promise<void> {
  const estimate = pessimisticEstimate(confidence);

  /** Returns the errors expected of what is left. Counts are taken afresh, since raising moves rows. */
  async function prune(node: Node, rows: Int32Array): Promise<number> {
    await (pacer.due && pacer.pause());
    Object.assign(node, cases.leafOf(rows), { children: node.children });
    const asLeaf = estimate(node.weight, node.errors);
    if (!node.test) return asLeaf;

    const before = node.children;
    node.children = new Map();
    let asIs = 0;
    for (const { branch, rows: taken } of cases.branches(node.test, rows)) {
      const child = before.get(branch) ?? cases.leafOf(taken);
      node.children.set(branch, child);
      asIs += await prune(child, taken);
    }
    const heaviest = node.children.get(heaviestBranch(node));
    const asRaised = raising ? await errorsIfSent(heaviest, rows) : Infinity;
    if (!heaviest || (asLeaf < asIs + SLACK && asLeaf < asRaised + SLACK)) {
      makeLeaf(node);
      return asLeaf;
    }
    if (asRaised >= asIs + SLACK) return asIs;
    node.test = heaviest.test;
    node.children = heaviest.children;
    return prune(node, rows);
  }

  /**
   * The errors expected of a subtree, or of a branch that is still empty, if it were given these rows. Infinite if
   * that breaks `minLeaf`: new rows can turn the missing values down another branch, and leave the first short.
   */
  async function errorsIfSent(node: Node | undefined, rows: Int32Array): Promise<number> {
    if (!node?.test) {
      const { weight, errors } = cases.leafOf(rows);
      return rows.length < cases.minLeaf ? Infinity : estimate(weight, errors);
    }
    await (pacer.due && pacer.pause());
    let sum = 0;
    let untaken = node.children.size;
    for (const { branch, rows: taken } of cases.branches(node.test, rows)) {
      sum += await errorsIfSent(node.children.get(branch), taken);
      untaken--;
    }
    return untaken > 0 && cases.minLeaf > 1 ? Infinity : sum;
  }

  await prune(root, allRows(cases.fractions.length));
}
