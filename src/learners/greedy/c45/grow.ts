import { Pacer } from "../../../core/pacer.ts";
import { allRows, sortedRows } from "../../../table/dataset.ts";
import { type Inheritance, InheritedOrders } from "../../core/inherited-orders.ts";
import { GrowthMeter } from "../../core/progress.ts";
import type { FitContext } from "../../learner.ts";
import type { Cases } from "./cases.ts";
import { GainScorer, type Offer, type Scoring } from "./gain.ts";
import { EPSILON, makeLeaf, type Node, type Test } from "./node.ts";

/** The choices in which C4.5 and C5.0 differ while they grow a tree. */
export interface GrowthMethod {
  scoring: Scoring;
  choose(offers: Offer[], node: Node): Test | undefined;
  isPure(node: Node): boolean;
  /** Whether a subtree that makes these errors does enough better than its root alone. */
  gains(errors: number, node: Node): boolean;
}

/** What the branches above a node have left for it. */
export interface Allowance {
  levels: number;
  leaves: number;
}

export function allowanceBelow({ groups }: Test, { levels, leaves }: Allowance): Allowance {
  return { levels: levels - 1, leaves: leaves + 1 - (groups?.length ?? 2) };
}

/**
 * Grows whole trees, less any subtree that fixes no training error. One may have more leaves than it was allowed,
 * but no split that a tree of so many could not reach.
 */
export class Grower {
  readonly #cases: Cases;
  readonly #method: GrowthMethod;
  readonly #scorer: GainScorer;
  readonly #orders: InheritedOrders;
  readonly #pacer: Pacer;

  constructor(cases: Cases, method: GrowthMethod, signal?: AbortSignal) {
    this.#cases = cases;
    this.#method = method;
    this.#scorer = new GainScorer(cases, method.scoring);
    this.#orders = new InheritedOrders(cases.features, cases.fractions.length);
    this.#pacer = new Pacer(signal);
  }

  /** A tree for some of the rows, or by default for all. */
  async grow(allowance: Allowance, context: FitContext = {}, some?: Int32Array): Promise<Node> {
    const [cases, method, pacer] = [this.#cases, this.#method, this.#pacer];
    const { features, fractions, minLeaf } = cases;
    const leastRows = 2 * Math.max(method.scoring.minBranch, minLeaf) - EPSILON;
    const meter = new GrowthMeter(fractions.length, allowance.levels, context);

    /** Returns the subtree's training errors. */
    const branch = async (
      node: Node,
      rows: Int32Array,
      depth: number,
      room: Allowance,
      parent?: Inheritance,
    ): Promise<number> => {
      // Awaiting also unwinds the call stack, which a tree can be deeper than.
      await (pacer.due && pacer.pause());
      const lists: Int32Array[] = [];
      if (room.levels > 0 && room.leaves > 1 && !method.isPure(node) && node.rows >= leastRows) {
        const offers: Offer[] = [];
        this.#scorer.enter(node);
        for (const order of this.#orders.of(rows, parent, room.levels > 1)) {
          const offer = this.#scorer.offer(node, lists.length, order, room.leaves);
          if (offer) offers.push(offer);
          lists.push(order);
          meter.searched(node.rows / features.length, depth);
          if (pacer.due) await pacer.pause();
        }
        node.test = method.choose(offers, node);
      }
      if (!node.test) {
        meter.settled(node.rows, lists.length > 0 ? depth + 1 : depth);
        return node.errors;
      }

      const roomBelow = allowanceBelow(node.test, room);
      let errors = 0;
      for (const { branch: number, rows: taken, isLast } of cases.branches(node.test, rows)) {
        const child = cases.leafOf(taken);
        node.children.set(number, child);
        // The root's lists are the ones that all learners share.
        errors += await branch(child, taken, depth + 1, roomBelow, { lists, isSpent: isLast && !!parent });
      }
      if (method.gains(errors, node)) return errors;
      makeLeaf(node);
      return node.errors;
    };

    const rows = some ?? allRows(fractions.length);
    const root = cases.leafOf(rows);
    await branch(root, rows, 0, allowance, some && { lists: features.map(sortedRows), isSpent: false });
    return root;
  }
}
