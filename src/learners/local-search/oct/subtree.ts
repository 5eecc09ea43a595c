import type { Split } from "../../../tree/tree.ts";
import { NO_STATS, type Node } from "../../core/node.ts";
import { termsOf } from "../reduced-problem.ts";

/** A node that is never changed, so that a search can go back to it, with what it knows of the tree below. */
export interface Subtree extends Node {
  children?: Subtree[];
  terms: number;
  leaves: number;
  /** Its errors and penalties on the rows that it was last improved on. */
  cost: number;
  /** A digest of the place in which no move improves it. */
  settled?: number;
}

/** The rows that reach a node, ascending, and how much tree they may have. */
export interface Place {
  rows: Int32Array;
  levels: number;
  leaves: number;
}

/** A leaf that has yet to see its rows. */
export const BLANK: Subtree = {
  stats: NO_STATS,
  split: undefined,
  children: undefined,
  terms: 0,
  leaves: 1,
  cost: Infinity,
  settled: undefined,
};

export function forkOf(split: Split, children: Subtree[], cost = Infinity): Subtree {
  const [left, right] = children;
  const terms = termsOf(split) + left.terms + right.terms;
  return { ...BLANK, split, children, terms, leaves: left.leaves + right.leaves, cost };
}

/** The same splits, yet to see their rows. */
export function copyOf({ split, children }: Node): Subtree {
  return split && children ? forkOf(split, children.map(copyOf)) : BLANK;
}

/** Tells places apart, as far as the tree's moves are concerned. A collision only skips one search. */
export function digestOf(tree: Subtree, { rows, levels, leaves }: Place): number {
  let low = 2 * levels + Number(leaves > tree.leaves);
  let high = 0;
  for (let i = 0; i < rows.length; i++) {
    low = (Math.imul(low, 0x9e3779b1) + rows[i] + 1) | 0;
    high = (high + (low >>> 12)) & 0xfffff;
  }
  return high * 2 ** 32 + (low >>> 0);
}
