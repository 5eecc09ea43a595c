import { rollups } from "d3-array";
import { memo, type ReactElement, use } from "react";
import type { Tree } from "../../tree/tree.ts";
import type { Box, Layout } from "../diagram/layout.ts";
import { PaintContext } from "../diagram/paint.ts";
import { curvePath, rectPath } from "../diagram/path.ts";
import { nodeColor } from "../node-color.ts";

interface OverviewProps {
  tree: Tree;
  layout: Layout;
  /** Nodes whose edges stand out. */
  marked: readonly number[];
}

/** The whole tree as a few paths, however many leaves it has: edges by their width, and leaves by their colour. */
export const Overview = memo(function Overview({ tree, layout, marked }: OverviewProps): ReactElement {
  const paint = use(PaintContext);
  const joined = (pathOf: (box: Box) => string) => (boxes: Box[]) => boxes.map(pathOf).join("");
  const edges = rollups(layout.boxes.slice(1), joined(edgePath), ({ edge }) =>
    Math.ceil((edge?.width ?? 0) / 2),
  );
  const ends = rollups(
    layout.boxes.filter(({ kind }) => kind !== "split"),
    joined(({ x, y, width, height }) => rectPath(x - width / 2, y, width, height)),
    ({ kind, content }) => (kind === "leaf" ? nodeColor(tree, content) : paint["line-strong"]),
  );
  const trail = layout.boxes.filter(({ node }) => marked.includes(node)).map(edgePath);
  return (
    <g className="copse-overview" fill="none">
      {edges.map(([width, d]) => (
        <path key={width} d={d} stroke={paint["line-strong"]} strokeWidth={width} />
      ))}
      {ends.map(([color, d]) => (
        <path key={color} d={d} fill={color} stroke={color} />
      ))}
      <path d={trail.join("")} stroke={paint.ink} strokeWidth={2.5} />
    </g>
  );
});

/** From the top of the parent to the top of the box, since splits themselves are not drawn. */
function edgePath({ parent, x, y }: Box): string {
  return parent ? curvePath([parent.x, parent.y], [x, y]) : "";
}
