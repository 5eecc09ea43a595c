import { Pacer } from "../../core/pacer.ts";
import { allRows } from "../../table/dataset.ts";
import type { FitContext } from "../learner.ts";
import { type Inheritance, InheritedOrders } from "../shared/inherited-orders.ts";
import { GrowthMeter } from "../shared/progress.ts";
import type { Cases } from "./cases.ts";
import { chooseTest } from "./choose-test.ts";
import { GainScorer, type Offer } from "./gain.ts";
import { EPSILON, makeLeaf, type Node } from "./node.ts";

/**
 * Grows the whole tree, less any subtree that fixes no training error. It may have more than `maxLeaves` leaves,
 * but no split that a tree of so many could not reach.
 */
export async function growTree(
  cases: Cases,
  { maxDepth, maxLeaves, minBranch }: { maxDepth: number; maxLeaves: number; minBranch: number },
  context: FitContext,
): Promise<Node> {
  const { features } = cases;
  const rowCount = cases.fractions.length;
  const leastRows = 2 * Math.max(minBranch, cases.minLeaf) - EPSILON;
  const scorer = new GainScorer(cases, minBranch);
  const orders = new InheritedOrders(features, rowCount);
  const pacer = new Pacer(context.signal);
  const meter = new GrowthMeter(rowCount, maxDepth, context);

  /** Returns the subtree's training errors. `room` is the leaves that the branches above have left for it. */
  async function grow(
    node: Node,
    rows: Int32Array,
    depth: number,
    room: number,
    parent?: Inheritance,
  ): Promise<number> {
    // Awaiting also unwinds the call stack, which a tree can be deeper than.
    await (pacer.due && pacer.pause());
    const lists: Int32Array[] = [];
    if (depth < maxDepth && room > 1 && node.errors >= EPSILON && node.rows >= leastRows) {
      const offers: Offer[] = [];
      scorer.enter(node);
      for (const order of orders.of(rows, parent, depth + 1 < maxDepth)) {
        const offer = scorer.offer(node, lists.length, order, room);
        if (offer) offers.push(offer);
        lists.push(order);
        meter.searched(node.rows / features.length, depth);
        if (pacer.due) await pacer.pause();
      }
      node.test = chooseTest(offers, features);
    }
    if (!node.test) {
      meter.settled(node.rows, lists.length > 0 ? depth + 1 : depth);
      return node.errors;
    }

    const roomBelow = room + 1 - (node.test.groups?.length ?? 2);
    let errors = 0;
    for (const { branch, rows: taken, isLast } of cases.branches(node.test, rows)) {
      const child = cases.leafOf(taken);
      node.children.set(branch, child);
      // The root's lists are the ones that all learners share.
      errors += await grow(child, taken, depth + 1, roomBelow, { lists, isSpent: isLast && depth > 0 });
    }
    if (errors < node.errors - 1e-3) return errors;
    makeLeaf(node);
    return node.errors;
  }

  const rows = allRows(rowCount);
  const root = cases.leafOf(rows);
  await grow(root, rows, 0, maxLeaves);
  return root;
}
