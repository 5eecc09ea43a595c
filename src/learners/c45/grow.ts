import { Pacer } from "../../core/pacer.ts";
import { allRows } from "../../table/dataset.ts";
import type { FitContext } from "../learner.ts";
import { GrowthMeter } from "../shared/progress.ts";
import type { Cases } from "./cases.ts";
import { chooseTest } from "./choose-test.ts";
import { GainScorer, type Offer } from "./gain.ts";
import { EPSILON, makeLeaf, type Node } from "./node.ts";
import { type Inheritance, InheritedOrders } from "./orders.ts";

/** Grows the whole tree, less any subtree that fixes no training error. */
export async function growTree(
  cases: Cases,
  maxDepth: number,
  minBranch: number,
  context: FitContext,
): Promise<Node> {
  const { features } = cases;
  const rowCount = cases.weights.length;
  const scorer = new GainScorer(cases, minBranch);
  const orders = new InheritedOrders(features, rowCount);
  const pacer = new Pacer(context.signal);
  const meter = new GrowthMeter(rowCount, maxDepth, context);

  /** Returns the subtree's training errors. */
  async function grow(node: Node, rows: Int32Array, depth: number, parent?: Inheritance): Promise<number> {
    // Awaiting also unwinds the call stack, which a tree can be deeper than.
    await (pacer.due && pacer.pause());
    const lists: Int32Array[] = [];
    if (depth < maxDepth && node.errors >= EPSILON && node.weight >= 2 * minBranch - EPSILON) {
      const offers: Offer[] = [];
      scorer.enter(node);
      for (const order of orders.of(rows, parent, depth + 1 < maxDepth)) {
        const offer = scorer.offer(node, lists.length, order);
        if (offer) offers.push(offer);
        lists.push(order);
        meter.searched(node.weight / features.length, depth);
        if (pacer.due) await pacer.pause();
      }
      node.test = chooseTest(offers, features);
    }
    if (!node.test) {
      meter.settled(node.weight, lists.length > 0 ? depth + 1 : depth);
      return node.errors;
    }

    let errors = 0;
    for (const { branch, rows: taken, isLast } of cases.branches(node.test, rows)) {
      const child = cases.leafOf(taken);
      node.children.set(branch, child);
      // The root's lists are the ones that all learners share.
      errors += await grow(child, taken, depth + 1, { lists, isSpent: isLast && depth > 0 });
    }
    if (errors < node.errors - 1e-3) return errors;
    makeLeaf(node);
    return node.errors;
  }

  const rows = allRows(rowCount);
  const root = cases.leafOf(rows);
  await grow(root, rows, 0);
  return root;
}
