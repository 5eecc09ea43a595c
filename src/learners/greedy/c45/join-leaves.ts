import { addTallies } from "../../../tree/counts.ts";
import { type Node, newNode, preorder } from "../../core/node.ts";

/** Gives one branch to all of a category split's leaves that predict the same class. */
export function joinLikeLeaves(root: Node): void {
  for (const node of preorder(root)) {
    const { split, children = [] } = node;
    if (split?.kind !== "category") continue;
    const outcomes = children.map((child) => (child.split ? child : child.stats.prediction));
    // A branch that no row takes joins a leaf of the node's own class, or else goes as missing values do.
    const own = node.stats.prediction;
    const isEmpty = children.map(({ rows }) => rows === 0);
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

function addLeaves(first: Node, second: Node): Node {
  return {
    ...newNode({ ...first.stats, loss: first.stats.loss + second.stats.loss }),
    rows: (first.rows ?? 0) + (second.rows ?? 0),
    tally: addTallies([first.tally ?? [], second.tally ?? []]),
  };
}
