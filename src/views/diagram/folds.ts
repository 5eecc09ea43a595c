import type { Box, Layout } from "./layout.ts";
import { type Item, type Outline, type Unfolding, unfoldAlso } from "./outline.ts";

/** Whether a box stands for leaves that are not drawn. */
export function isCollapsed({ kind }: Item): boolean {
  return kind === "folded" || kind === "others";
}

/** The node that a box answers for. The box for a split's other branches answers for that split. */
export function nodeBehind({ kind, node, parent }: Box): number {
  return kind === "others" && parent ? parent.node : node;
}

/** Folds a split, or opens a collapsed branch. What is open below a folded split is remembered. */
export function toggledAt(outline: Outline, unfolding: Unfolding, box: Box): Unfolding {
  if (box.kind === "split") return new Map([...unfolding].filter(([open]) => open !== box.node));
  return unfoldAlso(outline, unfolding, [nodeBehind(box)]);
}

export function unfoldingOf({ boxes }: Layout): Unfolding {
  const splits = boxes.filter(({ kind }) => kind === "split");
  return new Map(
    splits.map(({ node, children }) => [node, children.filter(({ kind }) => kind !== "others").length]),
  );
}
