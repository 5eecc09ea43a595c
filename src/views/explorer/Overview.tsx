import { rollups } from "d3-array";
import { memo, type ReactElement, use } from "react";
import { weightOf } from "../../tree/counts.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Box, Layout } from "../diagram/layout.ts";
import { PaintContext } from "../diagram/paint.ts";
import { curvePath, rectPath, translate } from "../diagram/path.ts";
import { Text } from "../diagram/Text.tsx";
import { nodeColor } from "../node-color.ts";
import { NOTE_FONT, textWidth } from "../text/measure.ts";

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

const MOST_LEVELS = 4;
const MOST_SIGNS = 30;
const SIGN = { height: 17, padding: 5 };

/** Names the first splits on the map of a large tree, at full size, wherever there is room. */
export function Signposts({ layout, k, ky }: { layout: Layout; k: number; ky: number }): ReactElement {
  const paint = use(PaintContext);
  const splits = layout.boxes.filter(({ kind, depth }) => kind === "split" && depth < MOST_LEVELS);
  const signs: { box: Box; width: number }[] = [];
  for (const box of splits.sort((a, b) => weightOf(b.content) - weightOf(a.content)).slice(0, MOST_SIGNS)) {
    const width = textWidth(box.title[0], NOTE_FONT) + 2 * SIGN.padding;
    const collides = signs.some(
      (sign) =>
        k * Math.abs(sign.box.x - box.x) < (sign.width + width) / 2 &&
        ky * Math.abs(sign.box.y - box.y) < SIGN.height,
    );
    if (!collides) signs.push({ box, width });
  }
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus.
    <g className="copse-signposts" aria-hidden="true">
      {signs.map(({ box, width }) => (
        <g key={box.node} transform={`${translate(box.x, box.y)} scale(${1 / k} ${1 / ky})`}>
          <rect
            x={-width / 2}
            y={-SIGN.height / 2}
            width={width}
            height={SIGN.height}
            rx={4}
            fill={paint.surface}
            stroke={paint.line}
          />
          <Text x={0} y={-NOTE_FONT.lineHeight / 2} tone="ink">
            {box.title[0]}
          </Text>
        </g>
      ))}
    </g>
  );
}
