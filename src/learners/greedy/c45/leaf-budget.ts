import type { Draft } from "../../../tree/assemble.ts";
import { addTallies } from "../../../tree/counts.ts";
import { leafErrors, majorityWeight } from "../../core/instance-weights.ts";
import { pruneToLeaves } from "../../core/pruning/best-subtree.ts";

/** Cuts a tree back, in place, to the `maxLeaves` leaves or fewer that get the least weight wrong. */
export function spendLeaves(root: Draft, maxLeaves: number, weights: readonly number[]): void {
  // Joining frees leaves to be spent elsewhere, and cutting back can make more to join.
  joinLikeLeaves(root, weights);
  pruneToLeaves(
    root,
    maxLeaves,
    ({ tally = [] }) => leafErrors(tally, weights),
    (node) => {
      node.split = node.children = undefined;
    },
  );
  joinLikeLeaves(root, weights);
}

/** Gives one branch to all of a category split's leaves that predict the same class. */
export function joinLikeLeaves(root: Draft, weights: readonly number[]): void {
  const nodes = [root];
  for (const node of nodes) {
    const { split, children = [] } = node;
    nodes.push(...children);
    if (split?.kind !== "category") continue;
    const outcomes = children.map((child) => (child.split ? child : predictionOf(child, weights)));
    // A branch that no row takes joins a leaf of the node's own class, or else goes as missing values do.
    const own = predictionOf(node, weights);
    const isEmpty = children.map(({ tally = [] }) => tally.every(([, rows]) => rows === 0));
    const home = outcomes.some((outcome, old) => outcome === own && !isEmpty[old])
      ? own
      : outcomes[split.missing];
    for (const old of outcomes.keys()) if (isEmpty[old]) outcomes[old] = home;
    const distinct = [...new Set(outcomes)];
    if (distinct.length < 2) continue;
    const joined = distinct.map((outcome) => [...outcomes.keys()].filter((old) => outcomes[old] === outcome));
    const missing = distinct.indexOf(outcomes[split.missing]);
    const groups = joined.map((branches) => branches.flatMap((old) => split.groups[old]));
    node.split = { ...split, groups, missing, unseen: missing };
    node.children = joined.map((branches) =>
      branches
        .filter((old) => !isEmpty[old])
        .map((old) => children[old])
        .reduce(addLeaves),
    );
  }
}

function predictionOf({ tally = [] }: Draft, weights: readonly number[]): number {
  const most = majorityWeight(tally, weights);
  return tally.find(([label, rows]) => rows * weights[label] === most)?.[0] ?? 0;
}

function addLeaves({ tally: first = [] }: Draft, { tally: second = [] }: Draft): Draft {
  return { tally: addTallies([first, second]) };
}
