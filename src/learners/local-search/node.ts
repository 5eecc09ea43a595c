import type { Draft } from "../../tree/assemble.ts";
import { type FeatureLookup, routerFor } from "../../tree/route.ts";
import type { LinearModel, Split, ThresholdSplit } from "../../tree/tree.ts";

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
  /** Its test, or its leaf, is not to be changed. */
  isFixed?: boolean;
  /** It or a node below it is fixed, so it is not to be pruned. */
  holdsFixed?: boolean;
}

export function splitTest(split: Split, lookup: FeatureLookup, isFlipped = false): Test {
  const router = routerFor(split, lookup);
  const flip = Number(isFlipped);
  return {
    split,
    isFlipped,
    terms: split.kind === "oblique" ? split.terms.length : 1,
    route(rows, sides) {
      if (split.kind === "threshold") routeByThreshold(split, lookup(split.column).values, flip, rows, sides);
      else for (let i = 0; i < rows.length; i++) sides[i] = router(rows[i]) ^ flip;
    },
  };
}

/** What the split's router does, without its call or a branch to mispredict. */
function routeByThreshold(
  { threshold, missing }: ThresholdSplit,
  values: Float64Array,
  flip: number,
  rows: Int32Array,
  sides: Uint8Array,
): void {
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    sides[i] = (+(value > threshold) | (+Number.isNaN(value) & missing)) ^ flip;
  }
}

/**
 * A learner's tree as one to search from, as far down as it `keeps` its splits. A split with many branches becomes
 * a balanced tree of two-way ones.
 */
export function fromDraft<Node extends Draft>(
  top: Node,
  lookup: FeatureLookup,
  keeps: (draft: Node, depth: number) => boolean = () => true,
): SearchNode {
  const root: SearchNode = { terms: 0 };
  const queue = [{ draft: top, node: root, depth: 0 }];
  for (const { draft, node, depth } of queue) {
    if (!keeps(draft, depth)) continue;
    const { split, children } = inTwo(draft);
    if (!split || !children) continue;
    const [left, right] = children.map((child) => ({
      draft: child as Node,
      node: { terms: 0 },
      depth: depth + 1,
    }));
    node.fork = { test: splitTest(split, lookup), left: left.node, right: right.node };
    queue.push(left, right);
  }
  return root;
}

function inTwo(draft: Draft): Draft {
  const { split, children = [] } = draft;
  if (split?.kind !== "category" || children.length <= 2) return draft;
  const half = children.length >> 1;
  const part = (start: number, end: number): Draft => {
    if (end - start === 1) return children[start];
    const within = (child: number): number => (child >= start && child < end ? child - start : 0);
    const groups = split.groups.slice(start, end);
    return {
      split: { ...split, groups, missing: within(split.missing), unseen: within(split.unseen) },
      children: children.slice(start, end),
    };
  };
  const groups = [split.groups.slice(0, half).flat(), split.groups.slice(half).flat()];
  return {
    split: { ...split, groups, missing: Number(split.missing >= half), unseen: Number(split.unseen >= half) },
    children: [part(0, half), part(half, children.length)],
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
