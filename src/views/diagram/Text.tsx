import { type ReactElement, use } from "react";
import { inOrder, isolate } from "../../core/direction.ts";
import { type Font, NOTE_FONT } from "../text/measure.ts";
import { type Paint, PaintContext } from "./paint.ts";
import { round } from "./path.ts";

interface TextProps {
  x: number;
  /** The top of the first line. */
  y: number;
  /** One line, or several, already cut to fit. */
  children: string | string[];
  font?: Font;
  anchor?: "start" | "middle" | "end";
  tone?: keyof Paint;
  /** The text is one name or label, with no words of Copse's own. */
  isName?: boolean;
}

/** An element for each line, placed by its baseline, which is all that some slide programs understand. */
export function Text({
  x,
  y,
  children,
  font = NOTE_FONT,
  anchor = "middle",
  tone = "muted",
  isName,
}: TextProps): ReactElement[] {
  const paint = use(PaintContext);
  const baseline = y + font.lineHeight / 2 + 0.36 * font.size;
  return [children].flat().map((line, index) => {
    const lineY = Math.round(baseline + index * font.lineHeight);
    return (
      <text
        key={lineY}
        x={round(x)}
        y={lineY}
        fontSize={font.size}
        fontWeight={font.weight === 400 ? undefined : font.weight}
        textAnchor={anchor}
        fill={paint[tone]}
      >
        {isName ? isolate(line) : inOrder(line)}
      </text>
    );
  });
}
