import { Fragment, type ReactElement, use } from "react";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { countOf } from "../../tree/format.ts";
import type { Tree } from "../../tree/tree.ts";
import { BoxView } from "../diagram/BoxView.tsx";
import { EdgeView } from "../diagram/EdgeView.tsx";
import type { Layout } from "../diagram/layout.ts";
import type { Outline } from "../diagram/outline.ts";
import { PaintContext } from "../diagram/paint.ts";
import { translate } from "../diagram/path.ts";
import { Text } from "../diagram/Text.tsx";
import { LegendMark } from "../LegendMark.tsx";
import { type LegendEntry, legendEntries, legendNotes, MISSING_NOTE } from "../legend.ts";
import { FONT_FAMILY, type Font, NOTE_FONT, textWidth } from "../text/measure.ts";
import { fitText, wrapText } from "../text/wrap.ts";

const HEADING_FONT: Font = { size: 17, weight: 600, lineHeight: 22 };
const MARGIN = 24;
const SPACE = 18;
const NARROWEST = 420;

interface PictureProps {
  outline: Outline;
  evidence?: TreeEvidence;
  layout: Layout;
  title: string;
  note?: string;
}

/** A tree on its own background, between a heading and a key. */
export function Picture({
  outline: { tree, leaves },
  evidence,
  layout,
  title,
  note,
}: PictureProps): ReactElement {
  const paint = use(PaintContext);
  const inner = Math.ceil(Math.max(layout.width, NARROWEST));
  const heading = wrapText(title, HEADING_FONT, inner, 3);
  const facts = [note, countOf(tree.nodes[0].rows, "training row"), countOf(leaves[0], "leaf", "leaves")]
    .filter(Boolean)
    .join(" · ");
  const key = flowKey(tree, layout, inner, Boolean(evidence?.splits.some(Boolean)));

  const factsTop = MARGIN + heading.length * HEADING_FONT.lineHeight + 1;
  const treeTop = factsTop + NOTE_FONT.lineHeight + SPACE;
  const keyTop = treeTop + layout.height + SPACE;
  const [width, height] = [inner + 2 * MARGIN, keyTop + key.height + MARGIN];
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      direction="ltr"
      fontFamily={FONT_FAMILY}
      textRendering="geometricPrecision"
    >
      <title>{title}</title>
      <rect width={width} height={height} fill={paint.surface} />
      <Text x={MARGIN} y={MARGIN} font={HEADING_FONT} anchor="start" tone="ink">
        {heading}
      </Text>
      <Text x={MARGIN} y={factsTop} anchor="start">
        {fitText(facts, NOTE_FONT, inner)}
      </Text>
      <g transform={translate((width - layout.width) / 2, treeTop)}>
        {layout.boxes.map(({ node, edge }) => edge && <EdgeView key={node} edge={edge} />)}
        {layout.boxes.map((box) => (
          <BoxView key={box.node} tree={tree} evidence={evidence} box={box} />
        ))}
      </g>
      <g transform={translate(MARGIN, keyTop)}>
        <Key entries={key.entries} />
      </g>
    </svg>
  );
}

const MOST_CLASSES = 30;
const MARK_WIDTH = 14;
const KEY_SPACE = { x: 14, y: 4 };

interface PlacedEntry {
  entry: LegendEntry;
  lines: string[];
  x: number;
  y: number;
}

/** Sets the legend's entries in rows, like words. Each is given in full, since a leaf's name may be cut. */
function flowKey(
  tree: Tree,
  layout: Layout,
  width: number,
  hasCharts: boolean,
): { entries: PlacedEntry[]; height: number } {
  const marksMissing = layout.boxes.some(({ edge }) => edge?.takesMissing);
  const notes = [...legendNotes(tree, hasCharts), ...(marksMissing ? [MISSING_NOTE] : [])];
  let [x, y, height] = [0, 0, 0];
  const entries = [...legendEntries(tree, MOST_CLASSES), ...notes].map((entry) => {
    const lines = wrapText(entry.label, NOTE_FONT, width - MARK_WIDTH, 3);
    const entryWidth = MARK_WIDTH + Math.max(...lines.map((line) => textWidth(line, NOTE_FONT)));
    if (x > 0 && x + entryWidth > width) [x, y] = [0, height + KEY_SPACE.y];
    const placed = { entry, lines, x, y };
    x += entryWidth + KEY_SPACE.x;
    height = Math.max(height, y + lines.length * NOTE_FONT.lineHeight);
    return placed;
  });
  return { entries, height };
}

function Key({ entries }: { entries: PlacedEntry[] }): ReactElement[] {
  return entries.map(({ entry, lines, x, y }) => (
    <Fragment key={entry.key}>
      <LegendMark entry={entry} x={x} y={y + 1} />
      <Text x={x + MARK_WIDTH} y={y} anchor="start">
        {lines}
      </Text>
    </Fragment>
  ));
}
