import { type ReactElement, use } from "react";
import type { ValueRange } from "../../study/inspect/summaries/evidence.ts";
import type { Written } from "../../table/table.ts";
import { formatClock } from "../../table/values/clock.ts";
import { formatDate, formatNumber } from "../../tree/format.ts";
import { BreakMark } from "../BreakMark.tsx";
import { PaintContext } from "../diagram/paint.ts";
import { round } from "../diagram/path.ts";
import { Text } from "../diagram/Text.tsx";
import { NOTE_FONT, textWidth } from "../text/measure.ts";
import { type BarsPanel, baselineOf } from "./Bars.tsx";

export function positionOn({ from, to }: ValueRange, value: number, width: number): number {
  return width * ((value - from) / (to - from));
}

interface CutAxisProps extends BarsPanel {
  axis: ValueRange;
  column: Written;
}

/** A baseline, the values at its ends, and the cut. The threshold itself is printed on the edges. */
export function CutAxis({ axis, column, ...panel }: CutAxisProps): ReactElement {
  const { width, height } = panel;
  const paint = use(PaintContext);
  const [below, above] = axis.clipped ?? [];
  const ends = spellings(column)
    .map((spell) => [spell(axis.low), spell(axis.high)])
    .filter(([low, high]) => low !== high)
    .map(([low, high]) => [below ? `≤${low}` : low, above ? `${high}+` : high])
    .find(([low, high]) => textWidth(low + high, NOTE_FONT) + 8 <= width);
  return (
    <>
      <Cuts at={[positionOn(axis, axis.cut, width)]} {...panel} />
      {below && <BreakMark x={-3} y={baselineOf(panel)} color={paint.muted} />}
      {above && <BreakMark x={width + 3} y={baselineOf(panel)} color={paint.muted} />}
      {ends && (
        <>
          <Text x={0} y={height + 1} anchor="start">
            {ends[0]}
          </Text>
          <Text x={width} y={height + 1} anchor="end">
            {ends[1]}
          </Text>
        </>
      )}
    </>
  );
}

/** In order of preference. A later one serves where the ends would collide or read the same. */
function spellings({ type, clock }: Written): ((value: number) => string)[] {
  if (clock) return [(value) => formatClock(value, clock)];
  if (type !== "date") return [3, 6].map((digits) => (value) => formatNumber(value, digits));
  const parts = [
    [0, 10],
    [0, 7],
    [11, 19],
  ];
  return parts.map(
    ([start, end]) =>
      (value) =>
        formatDate(value).slice(start, end) || "00:00",
  );
}

/** A baseline, with a marked line wherever the rows are divided. */
export function Cuts({ at, ...panel }: BarsPanel & { at: number[] }): ReactElement {
  const paint = use(PaintContext);
  return (
    <>
      <path d={`M0 ${baselineOf(panel) + 0.5}H${round(panel.width)}`} stroke={paint["line-strong"]} />
      <path d={at.map((x) => `M${round(x)} 1V${panel.height + 1}`).join("")} stroke={paint.ink} />
      <path d={at.map((x) => `M${round(x - 3)} 0h6l-3 4z`).join("")} fill={paint.ink} />
    </>
  );
}
