import type { Pacer } from "../../../core/pacer.ts";
import { allRows } from "../../../table/dataset.ts";
import { addTallies } from "../../../tree/counts.ts";
import type { Tally } from "../../../tree/tree.ts";
import { leafErrors, totalWeight } from "../../core/instance-weights.ts";
import type { Cases } from "./cases.ts";
import type { ErrorEstimate } from "./error-estimate.ts";
import { type Allowance, allowanceBelow } from "./grow.ts";
import { EPSILON, makeLeaf, type Node } from "./node.ts";

/** The simpler tree wins unless it is expected to make this many more errors. */
const SLACK = 0.1 + EPSILON;

/** The choices in which C4.5 and C5.0 differ while they prune. */
export interface PruningMethod {
  estimate: ErrorEstimate;
  /** A node's branches with fewer rows than this are estimated together, as one leaf. */
  pooledBelow: number;
  /** The child whose subtree may take the node's place. */
  raisable(node: Node): Node | undefined;
  /** Grows anew what lies below a raised test, unless the raised child had nearly all the rows already. */
  regrow?(rows: Int32Array, room: Allowance): Promise<Node>;
}

const NEARLY_ALL = 0.95;

/** Whether a node's branches are to be grown anew, or it is part of one that just was, and so is not again. */
type Regrowth = "now" | "above";

/**
 * Error-based pruning, in place and children first. A node gives way to a leaf, or to the subtree of one of its
 * branches, whenever that is expected to do as well on new rows.
 */
export async function pruneTree(
  root: Node,
  cases: Cases,
  allowance: Allowance,
  { estimate, pooledBelow, raisable, regrow }: PruningMethod,
  pacer: Pacer,
): Promise<void> {
  /** Returns the errors expected of what is left. Counts are taken afresh, since raising moves rows. */
  async function prune(node: Node, rows: Int32Array, room: Allowance, regrowth?: Regrowth): Promise<number> {
    await (pacer.due && pacer.pause());
    Object.assign(node, cases.leafOf(rows), { children: node.children });
    const asLeaf = estimate(node.weight, node.errors);
    if (!node.test) return asLeaf;

    const before = node.children;
    const roomBelow = allowanceBelow(node.test, room);
    node.children = new Map();
    const branches: Branch[] = [];
    for (const { branch, rows: taken } of cases.branches(node.test, rows)) {
      const child =
        (regrowth === "now" && (await regrow?.(taken, roomBelow))) ||
        before.get(branch) ||
        cases.leafOf(taken);
      node.children.set(branch, child);
      branches.push({ expected: await prune(child, taken, roomBelow, regrowth && "above"), node: child });
    }
    const asIs = total(branches);
    const raised = raisable(node);
    const asRaised = raised ? await errorsIfSent(raised, rows) : Infinity;
    if (branches.length === 0 || (asLeaf < asIs + SLACK && asLeaf < asRaised + SLACK)) {
      makeLeaf(node);
      return asLeaf;
    }
    if (!raised || asRaised >= asIs + SLACK) return asIs;
    node.test = raised.test;
    node.children = raised.children;
    // Only once, since two tests can each grow under the other and be raised over it for ever.
    const regrows = !regrowth && raised.weight < NEARLY_ALL * node.weight;
    return prune(node, rows, room, regrows ? "now" : regrowth && "above");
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
    const branches: Branch[] = [];
    for (const { branch, rows: taken } of cases.branches(node.test, rows)) {
      const expected = await errorsIfSent(node.children.get(branch), taken);
      branches.push({ expected, node: pooledBelow > 0 ? cases.leafOf(taken) : undefined });
    }
    return branches.length < node.children.size && cases.minLeaf > 1 ? Infinity : total(branches);
  }

  function total(branches: Branch[]): number {
    let sum = 0;
    let pool: Tally | undefined;
    for (const { expected, node } of branches) {
      if (!node || node.rows >= pooledBelow - EPSILON || expected === Infinity) sum += expected;
      else pool = addTallies([pool ?? [], node.tally]);
    }
    if (!pool) return sum;
    return sum + estimate(totalWeight(pool, cases.classWeights), leafErrors(pool, cases.classWeights));
  }

  await prune(root, allRows(cases.fractions.length), allowance);
}

/** The errors expected down one branch, and the rows that take it. */
interface Branch {
  expected: number;
  node?: Node;
}
