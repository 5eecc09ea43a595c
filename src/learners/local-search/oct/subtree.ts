import type { FeatureLookup } from "../../../tree/route.ts";
import { type SearchNode, splitTest, type Test } from "../node.ts";

/** A tree that is never changed, so that a search can go back to it. */
export interface Subtree extends SearchNode {
  fork?: { test: Test; left: Subtree; right: Subtree };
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
  fork: undefined,
  leaf: undefined,
  terms: 0,
  leaves: 1,
  cost: Infinity,
  settled: undefined,
};

export function forkOf(test: Test, left: Subtree, right: Subtree, cost = Infinity): Subtree {
  const terms = test.terms + left.terms + right.terms;
  return { ...BLANK, fork: { test, left, right }, terms, leaves: left.leaves + right.leaves, cost };
}

/** The same tests, for the rows that `lookup` gives. */
export function copyOf({ fork }: SearchNode, lookup: FeatureLookup): Subtree {
  if (!fork) return BLANK;
  const { test, left, right } = fork;
  return forkOf(splitTest(test.split, lookup, test.isFlipped), copyOf(left, lookup), copyOf(right, lookup));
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
