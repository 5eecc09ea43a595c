import { memo, type ReactElement, use } from "react";
import { NOTE_FONT, textWidth } from "../text/measure.ts";
import { type Edge, MISSING_MARK_WIDTH } from "./layout.ts";
import { MissingMark } from "./MissingMark.tsx";
import { PaintContext } from "./paint.ts";
import { curvePath, round } from "./path.ts";
import { Text } from "./Text.tsx";

interface EdgeViewProps {
  edge: Edge;
  /** Whether a traced row passes this way. Undefined when no row is traced. */
  traced?: boolean;
}

export const EdgeView = memo(function EdgeView({ edge, traced }: EdgeViewProps): ReactElement {
  const paint = use(PaintContext);
  const { from, to, width, label, takesMissing } = edge;
  const centre = to[0] - (takesMissing ? MISSING_MARK_WIDTH / 2 : 0);
  const curve = curvePath(from, to);
  const top = to[1] + 1;
  const labelWidth = Math.max(...label.map((line) => textWidth(line, NOTE_FONT)));
  return (
    <g data-traced={traced}>
      <path
        d={curve}
        fill="none"
        stroke={paint["line-strong"]}
        strokeOpacity={0.6}
        strokeWidth={round(width)}
      />
      {traced && <path d={curve} fill="none" stroke={paint.ink} strokeWidth={2} />}
      <Text x={centre} y={top} tone="ink">
        {label}
      </Text>
      {takesMissing && (
        <MissingMark x={centre + labelWidth / 2 + 8} y={top + (label.length * NOTE_FONT.lineHeight) / 2} />
      )}
    </g>
  );
});
