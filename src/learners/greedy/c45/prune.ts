import type { Pacer } from "../../../core/pacer.ts";
import { sum } from "../../../core/sum.ts";
import { addTallies } from "../../../tree/counts.ts";
import type { Tally } from "../../../tree/tree.ts";
import { allowsLeaf } from "../../core/constraints.ts";
import { type Grower, type OpenNode, type Room, roomBelow } from "../../core/growth/grower.ts";
import { type Cases, sizeOf } from "../../core/growth/partitioner.ts";
import { makeLeaf, type Node, type NodeStats, newNode } from "../../core/node.ts";
import type { ErrorEstimate } from "./error-estimate.ts";
import { EPSILON } from "./options.ts";
import type { Sharing } from "./sharing.ts";

/** The simpler tree wins unless it is expected to make this many more errors. */
const SLACK = 0.1 + EPSILON;
const NEARLY_ALL = 0.95;

export interface PruningMethod {
  estimate: ErrorEstimate;
  /** A node's branches with fewer rows than this are estimated together, as one leaf. */
  pooledBelow: number;
  /** The child whose subtree may take the node's place. */
  raisable(node: Node): Node | undefined;
  /** Whether to grow anew what lies below a raised split, unless the raised child had nearly all the rows already. */
  regrows?: boolean;
  /** A last pass over the whole tree. */
  finish?(root: Node): void;
}

/** What an estimate needs of a leaf. */
type Leaf = Pick<NodeStats, "weight" | "loss"> & { prediction?: number };

/** Stands for a leaf with too few rows, which no tree may have. */
const FORBIDDEN: Leaf = { weight: Infinity, loss: Infinity };

/** Whether a node's branches are to be grown anew, or it is part of one that just was, and so is not again. */
type Regrowth = "now" | "above";

/**
 * Error-based pruning, in place and children first. A node gives way to a leaf, or to the subtree of one of its
 * branches, whenever that is expected to do as well on new rows.
 */
export async function pruneByErrors(
  root: Node,
  { estimate, pooledBelow, raisable, regrows, finish }: PruningMethod,
  { grower, sharing, grow }: { grower: Grower; sharing: Sharing; grow(open: OpenNode): Promise<Node> },
  pacer: Pacer,
): Promise<void> {
  const { criterion, limits } = grower;

  /** Returns the leaves that are left. Statistics are taken afresh, since raising moves rows. */
  async function prune(node: Node, cases: Cases, room: Room, regrowth?: Regrowth): Promise<Leaf[]> {
    await (pacer.due && pacer.pause());
    node.stats = criterion.enter(cases.rows, cases.fractions);
    const { split, children, stats } = node;
    if (!split || !children) return [stats];

    const below = roomBelow(room, children.length);
    const parts = sharing.divide(split, cases);
    const byBranch: Leaf[][] = [];
    for (const [branch, part] of parts.entries()) {
      const isEmpty = part.rows.length === 0;
      if (isEmpty) children[branch] = newNode();
      else if (regrowth === "now") children[branch] = await grow(grower.open(part, below));
      byBranch.push(isEmpty ? [] : await prune(children[branch], part, below, regrowth && "above"));
    }
    const leaves = pooled(byBranch, parts);
    const raised = raisable(node);
    const [asLeaf, asIs] = [expectedErrors([stats], stats), expectedErrors(leaves, stats)];
    const asRaised = raised ? expectedErrors(await leavesIfSent(raised, cases), stats) : Infinity;
    const isUnused = parts.every(({ rows }) => rows.length === 0);
    if (isUnused || (asLeaf < asIs + SLACK && asLeaf < asRaised + SLACK)) {
      makeLeaf(node);
      return [stats];
    }
    if (!raised || asRaised >= asIs + SLACK) return leaves;
    node.split = raised.split;
    node.children = raised.children;
    // Only once, since two splits can each grow under the other and be raised over it for ever.
    const isDue = regrows && !regrowth && raised.stats.weight < NEARLY_ALL * stats.weight;
    return prune(node, cases, room, isDue ? "now" : regrowth && "above");
  }

  /** In the unit of the node that is being judged. Under high costs, a pure leaf of its own class risks next to nothing. */
  function expectedErrors(leaves: Leaf[], { unit, prediction }: NodeStats): number {
    if (leaves.includes(FORBIDDEN)) return Infinity;
    const risky = leaves.filter((leaf) => unit === 1 || leaf.loss > 0 || leaf.prediction !== prediction);
    return sum(risky.map(({ weight, loss }) => estimate(weight / unit, loss / unit)));
  }

  /**
   * A subtree's leaves if it were given these rows. That may leave one too small: new rows
   * can turn the missing values down another branch, and leave the first short.
   */
  async function leavesIfSent({ split, children }: Node, cases: Cases): Promise<Leaf[]> {
    // A branch may be empty where one row would do.
    if (!allowsLeaf(limits, Math.max(cases.rows.length, 1))) return [FORBIDDEN];
    if (!split || !children || cases.rows.length === 0) return [criterion.enter(cases.rows, cases.fractions)];
    await (pacer.due && pacer.pause());
    const parts = sharing.divide(split, cases);
    const byBranch: Leaf[][] = [];
    for (const [branch, part] of parts.entries()) byBranch.push(await leavesIfSent(children[branch], part));
    return pooled(byBranch, parts);
  }

  function pooled(byBranch: Leaf[][], parts: Cases[]): Leaf[] {
    const apart: Leaf[][] = [];
    const pool: Tally[] = [];
    for (const [branch, part] of parts.entries()) {
      if (
        pooledBelow === 0 ||
        sizeOf(part) >= pooledBelow - EPSILON ||
        byBranch[branch].includes(FORBIDDEN)
      ) {
        apart.push(byBranch[branch]);
        continue;
      }
      criterion.enter(part.rows, part.fractions);
      pool.push(criterion.total.slots.map((label) => [label, criterion.totals[label]]));
    }
    if (pool.length === 0) return apart.flat();
    const weights = addTallies(pool).map(([, weight]) => weight);
    const weight = sum(weights);
    return [...apart.flat(), { weight, loss: weight - Math.max(0, ...weights) }];
  }

  const whole = grower.open();
  await prune(root, whole, whole);
  finish?.(root);
}
