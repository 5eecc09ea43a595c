import { max, min } from "d3-array";
import { type HierarchyPointNode, hierarchy, tree as tidyTree } from "d3-hierarchy";
import { byImportance, childItems, type Item, itemOf, type Outline, type Unfolding } from "./outline.ts";

const SPLIT_SPAN = 1.6;
/** Cousins stand a little further apart than siblings, so that families read as groups. */
const COUSIN_SPACING = 0.06;

/** Where boxes go across the drawing, in units of one leaf's width. */
export interface Arrangement {
  /** Each `x` is a box's centre, measured from the drawing's left edge. */
  root: HierarchyPointNode<Item>;
  span: number;
}

export function spanOf({ kind }: Item): number {
  return kind === "split" ? SPLIT_SPAN : 1;
}

export function arrange(outline: Outline, unfolding: Unfolding, keep: readonly number[] = []): Arrangement {
  const items = hierarchy(itemOf(outline, unfolding, 0), (item) =>
    childItems(outline, unfolding, item, keep),
  );
  const root = tidyTree<Item>()
    .nodeSize([1, 1])
    .separation(
      (a, b) => (spanOf(a.data) + spanOf(b.data)) / 2 + (a.parent === b.parent ? 0 : COUSIN_SPACING),
    )(items);
  const points = root.descendants();
  const left = min(points, ({ x, data }) => x - spanOf(data) / 2) ?? 0;
  const right = max(points, ({ x, data }) => x + spanOf(data) / 2) ?? 0;
  for (const point of points) point.x -= left;
  return { root, span: right - left };
}

/** How far each box could grow on both sides, if its neighbours did too. */
export function elbowRoomOf({ root, span }: Arrangement): Map<HierarchyPointNode<Item>, number> {
  // Breadth first, so each level lies together, from left to right.
  const points = root.descendants();
  return new Map(
    points.map((point, index) => {
      const toEdge = Math.min(point.x, span - point.x) - spanOf(point.data) / 2;
      const toNeighbours = [points[index - 1], points[index + 1]]
        .filter((other) => other?.depth === point.depth)
        .map((other) => (Math.abs(other.x - point.x) - (spanOf(other.data) + spanOf(point.data)) / 2) / 2);
      return [point, Math.min(toEdge, ...toNeighbours)];
    }),
  );
}

/**
 * Opens as much of a tree as fits in `span` leaves' width and `depth` levels: first the splits in `keep`,
 * then those with the most rows. A split with too many branches shows its largest.
 */
export function unfoldToFit(
  outline: Outline,
  limits: { span: number; depth: number },
  keep: readonly number[] = [],
): Unfolding {
  const unfolding = new Map<number, number>();
  const tried = new Set<number>();
  for (let { root } = arrange(outline, unfolding, keep); ; ) {
    const [next] = root
      .leaves()
      .filter(({ data, depth }) => data.kind === "folded" && depth < limits.depth && !tried.has(data.node))
      .map(({ data }) => data)
      .sort(byImportance(keep));
    if (!next) return unfolding;
    tried.add(next.node);

    const opened = branchCounts(next, limits.span).some((shown) => {
      const attempt = arrange(outline, unfolding.set(next.node, shown), keep);
      if (attempt.span <= limits.span) root = attempt.root;
      return root === attempt.root;
    });
    if (!opened) unfolding.delete(next.node);
  }
}

/** All of a split's branches, then ever fewer beside one box for the others. */
function branchCounts({ content }: Item, span: number): number[] {
  const all = content.children?.length ?? 0;
  const most = Math.min(all - 2, Math.floor(span) - 1);
  const counts = Array.from({ length: Math.max(most, 0) }, (_, fewer) => most - fewer);
  return all <= span ? [all, ...counts] : counts;
}
