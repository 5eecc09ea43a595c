import { sum } from "d3-array";
import { countsOfAll, weightOf } from "../../tree/counts.ts";
import { isFlagged } from "../../tree/rates.ts";
import { parentsOf } from "../../tree/shape.ts";
import { agreedPredictions, asLeaf } from "../../tree/simplify.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";

/** The splits that are open, each with how many of its branches are drawn. Every other split is folded. */
export type Unfolding = ReadonlyMap<number, number>;

/** A tree as it is drawn with nothing folded. Merging keeps every node's position in `tree.nodes`. */
export interface Outline {
  tree: Tree;
  /** The tree's nodes, where one whose leaves were merged has no children. */
  nodes: TreeNode[];
  /** How many leaves lie under each node. */
  leaves: number[];
  /** How many of them predict the class to catch. */
  flagged: number[];
  /** Splits on the longest path. */
  depth: number;
}

export function outlineOf(tree: Tree, mergeLeaves = false): Outline {
  const agreed = mergeLeaves ? agreedPredictions(tree) : [];
  const parents = parentsOf(tree);
  const nodes = tree.nodes.map((node, index) => {
    const prediction = agreed[index];
    const isMerged = node.split && prediction !== undefined && agreed[parents[index]] === undefined;
    return isMerged ? asLeaf(tree, node, prediction) : node;
  });
  const leaves = nodes.map(() => 1);
  const flagged = nodes.map((node) => Number(isFlagged(tree, node)));
  const heights = nodes.map(() => 0);
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { children } = nodes[node];
    if (!children) continue;
    leaves[node] = sum(children, (child) => leaves[child]);
    flagged[node] = sum(children, (child) => flagged[child]);
    heights[node] = 1 + children.reduce((most, child) => Math.max(most, heights[child]), 0);
  }
  return { tree, nodes, leaves, flagged, depth: heights[0] };
}

/** Opens every split above the given depth. */
export function unfoldTo({ nodes }: Outline, depth: number): Unfolding {
  const unfolding = new Map<number, number>();
  const waiting = new Map([[0, 0]]);
  for (const [node, level] of waiting) {
    const { children } = nodes[node];
    if (!children || level >= depth) continue;
    unfolding.set(node, children.length);
    for (const child of children) waiting.set(child, level + 1);
  }
  return unfolding;
}

/** Also opens, in full, every split among `nodes`. */
export function unfoldAlso(outline: Outline, unfolding: Unfolding, nodes: readonly number[]): Unfolding {
  const opened = new Map(unfolding);
  for (const node of nodes) opened.set(node, outline.nodes[node].children?.length ?? 0);
  return opened;
}

/** One box of a drawing. */
export interface Item {
  /** A position in the tree's `nodes`. For `others`, that of the first branch that it hides. */
  node: number;
  /** `others` stands for the smaller branches of a split that has too many to draw. */
  kind: "split" | "leaf" | "folded" | "others";
  /** The node, or for `others` the hidden branches' rows taken together. */
  content: TreeNode;
  /** Which of its parent's branches it stands for. */
  branches: number[];
  leaves: number;
  flagged: number;
}

export function itemOf(outline: Outline, unfolding: Unfolding, node: number, branches: number[] = []): Item {
  const content = outline.nodes[node];
  const closed = content.children ? "folded" : "leaf";
  const kind = content.children && unfolding.has(node) ? "split" : closed;
  return { node, kind, content, branches, leaves: outline.leaves[node], flagged: outline.flagged[node] };
}

/** An open split's boxes, left to right. The nodes in `keep` are never among the branches hidden. */
export function childItems(
  outline: Outline,
  unfolding: Unfolding,
  item: Item,
  keep: readonly number[],
): Item[] {
  const { children } = item.content;
  if (item.kind !== "split" || !children) return [];
  const items = children.map((child, branch) => itemOf(outline, unfolding, child, [branch]));
  const shown = unfolding.get(item.node) ?? 0;
  if (shown >= items.length - 1) return items;

  const hidden = new Set(items.toSorted(byImportance(keep)).slice(shown));
  return [...items.filter((child) => !hidden.has(child)), gather(outline.tree, [...hidden], item.content)];
}

/** Sorts the nodes in `keep` first, and then the heaviest. */
export function byImportance(keep: readonly number[]): (a: Item, b: Item) => number {
  const importance = ({ node, content }: Item): number =>
    keep.includes(node) ? Infinity : weightOf(content);
  return (a, b) => importance(b) - importance(a);
}

function gather(tree: Tree, items: Item[], parent: TreeNode): Item {
  const contents = items.map(({ content }) => content);
  const rows = sum(contents, ({ rows }) => rows);
  return {
    node: items[0].node,
    kind: "others",
    content: { rows, prediction: parent.prediction, ...countsOfAll(tree, contents) },
    branches: items.flatMap(({ branches }) => branches),
    leaves: sum(items, ({ leaves }) => leaves),
    flagged: sum(items, ({ flagged }) => flagged),
  };
}
