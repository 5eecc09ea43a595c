import { type ReactElement, use } from "react";
import { weightOf } from "../../tree/counts.ts";
import type { Box, Layout } from "../diagram/layout.ts";
import { PaintContext } from "../diagram/paint.ts";
import { translate } from "../diagram/path.ts";
import { Text } from "../diagram/Text.tsx";
import { NOTE_FONT, textWidth } from "../text/measure.ts";

const MOST_LEVELS = 4;
const MOST_SIGNS = 30;
const HEIGHT = 17;
const PADDING = 5;

/** Names the first splits on the map of a large tree, at full size, wherever there is room. */
export function Signposts({ layout, k, ky }: { layout: Layout; k: number; ky: number }): ReactElement {
  const paint = use(PaintContext);
  const splits = layout.boxes.filter(({ kind, depth }) => kind === "split" && depth < MOST_LEVELS);
  const signs: { box: Box; width: number }[] = [];
  for (const box of splits.sort((a, b) => weightOf(b.content) - weightOf(a.content)).slice(0, MOST_SIGNS)) {
    const width = textWidth(box.title[0], NOTE_FONT) + 2 * PADDING;
    const collides = signs.some(
      (sign) =>
        k * Math.abs(sign.box.x - box.x) < (sign.width + width) / 2 &&
        ky * Math.abs(sign.box.y - box.y) < HEIGHT,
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
            y={-HEIGHT / 2}
            width={width}
            height={HEIGHT}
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
