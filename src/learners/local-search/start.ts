// A learner's tree as one to search from.
import type { Draft } from "../../tree/assemble.ts";
import { allowsSplit, type Constraints } from "../core/constraints.ts";
import type { Partitioner } from "../core/growth/partitioner.ts";
import { type Node, newNode } from "../core/node.ts";

/** A copy of what `keep` makes of each node, from the top down. */
export function copyTree<From extends Draft>(top: From, keep: (draft: From, depth: number) => Draft): Node {
  const root = newNode();
  const queue = [{ draft: top, node: root, depth: 0 }];
  for (const { draft, node, depth } of queue) {
    const { children, ...kept } = keep(draft, depth);
    const below = children?.map((child) => ({ draft: child as From, node: newNode(), depth: depth + 1 }));
    Object.assign(node, kept, { children: below?.map((child) => child.node) });
    queue.push(...(below ?? []));
  }
  return root;
}

/** A split of many branches as one of two, whose children hold the rest. */
export function inTwo({ split, children }: Draft): Draft {
  if (split?.kind !== "category" || !children || children.length <= 2) return { split, children };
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

/** Replaces, in place, each two-way split that is not allowed by the subtree that takes more of its rows. */
export function dropSmallBranches(
  root: Node,
  allRows: Int32Array,
  constraints: Constraints,
  partitioner: Partitioner,
): void {
  const queue = [{ node: root, rows: allRows }];
  for (const { node, rows } of queue) {
    const { split, children } = node;
    if (!split || !children) continue;
    const [left, right] = partitioner.divide(split, rows);
    if (allowsSplit(constraints, left.length, rows.length))
      queue.push({ node: children[0], rows: left }, { node: children[1], rows: right });
    else queue.push({ node: Object.assign(node, children[Number(right.length >= left.length)]), rows });
  }
}
