import { type ReactElement, use } from "react";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { countOf } from "../../tree/format.ts";
import { BoxView } from "../diagram/BoxView.tsx";
import { EdgeView } from "../diagram/EdgeView.tsx";
import type { Layout } from "../diagram/layout.ts";
import type { Outline } from "../diagram/outline.ts";
import { PaintContext } from "../diagram/paint.ts";
import { translate } from "../diagram/path.ts";
import { Text } from "../diagram/Text.tsx";
import { FONT_FAMILY, type Font, NOTE_FONT } from "../text/measure.ts";
import { fitText, wrapText } from "../text/wrap.ts";
import { flowKey, Key } from "./Key.tsx";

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
