import type { Draft } from "../../../tree/assemble.ts";
import { type FeatureLookup, routerFor } from "../../../tree/route.ts";
import type { LinearModel, Split } from "../../../tree/tree.ts";

/** A decision node's parameters. */
export interface Test {
  split: Split;
  /** Whether the split's first child is the node's right one. */
  isFlipped: boolean;
  /** How many weights the test has, each of which costs the penalty. A test on one column has one. */
  terms: number;
  /** Sets `sides[i]` to 0 if `rows[i]` goes left, and to 1 if it goes right. */
  route(rows: Int32Array, sides: Uint8Array): void;
}

/** A leaf's parameters. */
export interface Leaf {
  linear?: LinearModel;
  /** Sets `losses[row]` for each of the rows, and returns their sum. */
  score(rows: Int32Array, losses: Float64Array): number;
}

export interface Fork {
  test: Test;
  left: SearchNode;
  right: SearchNode;
  /** A digest of the reduced problem that was last solved here, so that it is not solved twice. */
  solved?: number;
}

/** A node is a fork while it has one, and otherwise a leaf, which has no parameters until rows reach it. */
export interface SearchNode {
  fork?: Fork;
  leaf?: Leaf;
  /** The terms of all the tests in the subtree, as of the last pass. */
  terms: number;
}

export function columnTest(split: Split, lookup: FeatureLookup, isFlipped = false): Test {
  const router = routerFor(split, lookup);
  const flip = Number(isFlipped);
  return {
    split,
    isFlipped,
    terms: 1,
    route(rows, sides) {
      for (let i = 0; i < rows.length; i++) sides[i] = router(rows[i]) ^ flip;
    },
  };
}

export function toDraft(root: SearchNode): Draft {
  const top: Draft = {};
  const queue = [{ node: root, draft: top }];
  for (const { node, draft } of queue) {
    if (!node.fork) {
      draft.linear = node.leaf?.linear;
      continue;
    }
    const { test, left, right } = node.fork;
    const children = (test.isFlipped ? [right, left] : [left, right]).map((node) => ({ node, draft: {} }));
    draft.split = test.split;
    draft.children = children.map((child) => child.draft);
    queue.push(...children);
  }
  return top;
}
