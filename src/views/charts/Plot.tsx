import { max } from "d3-array";
import type { ReactElement, ReactNode } from "react";
import { isolate } from "../../core/direction.ts";
import { BreakMark } from "../BreakMark.tsx";
import { textWidth } from "../text/measure.ts";
import { fitText } from "../text/wrap.ts";
import { type Axis, rulerFor, type Tick } from "./axis.ts";
import { Chart, type ChartProps, px } from "./Chart.tsx";
import { LABEL_FONT, LINE, TICK_FONT } from "./style.ts";

export interface Point {
  x: number;
  y: number;
}

/** The area inside the axes, in pixels, and the way to it from the data's units. */
export interface Area {
  toX: (value: number) => number;
  toY: (value: number) => number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface PlotProps extends ChartProps {
  x: Axis;
  y: Axis;
  /** What the axes must span. */
  points: Point[];
  /** Room to leave on the right. */
  gutter?: number;
  children: (area: Area) => ReactNode;
}

const TOP = 30;
const BOTTOM = 40;
const BREAK_INSET = 10;
const TICK_MARGIN = 8;

/** Two labelled axes and faint rules, around whatever `children` draws. */
export function Plot({ x, y, points, gutter = 12, children, ...frame }: PlotProps): ReactElement {
  const { width, height } = frame;
  const across = rulerFor(
    x,
    points.map((point) => point.x),
    Math.max(2, width / 100),
  );
  const up = rulerFor(
    y,
    points.map((point) => point.y),
    Math.max(2, height / 70),
  );
  const tickRoom = Math.min(width / 4, max(up.ticks, ({ text }) => textWidth(text, TICK_FONT)) ?? 0);
  const [left, right, bottom] = [px(tickRoom + TICK_MARGIN + 4), px(width - gutter), height - BOTTOM];
  const [toX, toY] = [across.over(left + (x.domain ? 0 : TICK_MARGIN), right), up.over(bottom, TOP)];

  return (
    <Chart {...frame}>
      <text x={4} y={14} fontSize={LABEL_FONT.size}>
        {isolate(fitText(y.label, LABEL_FONT, width - 8))}
      </text>
      {up.ticks.map(({ value, text }) => (
        <g key={value} transform={`translate(0 ${toY(value)})`}>
          <line x1={left} x2={right} stroke={LINE} />
          <text x={left - TICK_MARGIN} dy="0.35em" textAnchor="end">
            {isolate(fitText(text, TICK_FONT, tickRoom + 1))}
          </text>
        </g>
      ))}
      {withoutOverlaps(across.ticks, toX, width).map(({ value, text, centre }) => (
        <text key={value} x={centre} y={bottom + 18} textAnchor="middle">
          {isolate(text)}
        </text>
      ))}
      <text x={px((left + right) / 2)} y={height - 5} fontSize={LABEL_FONT.size} textAnchor="middle">
        {isolate(fitText(x.label, LABEL_FONT, right - left))}
      </text>
      {children({ toX, toY, left, right, top: TOP, bottom })}
      {[left + BREAK_INSET, right - BREAK_INSET].map(
        (at, end) => x.clipped?.[end] && <BreakMark key={at} x={at} y={bottom} color="currentColor" />,
      )}
      {[bottom - BREAK_INSET, TOP + BREAK_INSET].map(
        (at, end) => y.clipped?.[end] && <BreakMark key={at} x={left} y={at} color="currentColor" upright />,
      )}
    </Chart>
  );
}

/** Nudges the end labels inside the chart, and drops any that would touch the one before. */
function withoutOverlaps(ticks: Tick[], toX: Area["toX"], width: number): (Tick & { centre: number })[] {
  let taken = -Infinity;
  return ticks.flatMap((tick) => {
    const half = textWidth(tick.text, TICK_FONT) / 2;
    const centre = px(Math.min(Math.max(toX(tick.value), half), width - half));
    if (centre - half < taken + TICK_MARGIN / 2) return [];
    taken = centre + half;
    return [{ ...tick, centre }];
  });
}
