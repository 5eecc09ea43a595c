import { max } from "d3-array";
import type { ReactElement } from "react";
import { formatNumber } from "../../src/tree/format.ts";
import { type Axis, rulerFor } from "../../src/views/charts/axis.ts";
import { Chart, type ChartProps, px } from "../../src/views/charts/Chart.tsx";
import { INK, LABEL_FONT, LINE, LINE_STRONG, seriesColor, TICK_FONT } from "../../src/views/charts/style.ts";
import { textWidth } from "../../src/views/text/measure.ts";

export interface Bar {
  label: string;
  value: number;
  /** Drawn as a whisker. */
  interval?: { low: number; high: number };
  /** Picks the colour, as for a line. Without it the bar is grey. */
  style?: number;
}

export interface BarChartProps extends Omit<ChartProps, "height"> {
  bars: Bar[];
  axis: Axis;
}

const ROW = 26;
const THICKNESS = 14;
const TOP = 6;
const BOTTOM = 40;

/** Horizontal bars from zero, with their values in a column on the right. Its height follows their number. */
export function BarChart({ bars, axis, label, width }: BarChartProps): ReactElement {
  const format = axis.format ?? formatNumber;
  const reached = bars.flatMap(({ value, interval }) => [value, interval?.low ?? 0, interval?.high ?? 0]);
  const ruler = rulerFor(axis, reached, Math.max(2, width / 130));
  const left = px((max(bars, (bar) => textWidth(bar.label, LABEL_FONT)) ?? 0) + 16);
  const right = px(width - (max(bars, (bar) => textWidth(format(bar.value), TICK_FONT)) ?? 0) - 20);
  const toX = ruler.over(left, right);
  const floor = TOP + bars.length * ROW;

  return (
    <Chart label={label} width={width} height={floor + BOTTOM}>
      {ruler.ticks.map(({ value, text }) => (
        <g key={value} transform={`translate(${toX(value)} 0)`}>
          <line y1={TOP} y2={floor} stroke={value === 0 ? LINE_STRONG : LINE} />
          <text y={floor + 16} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
      <text x={px((left + right) / 2)} y={floor + BOTTOM - 5} fontSize={LABEL_FONT.size} textAnchor="middle">
        {axis.label}
      </text>
      {bars.map(({ label: name, value, interval, style }, index) => (
        <g key={name} transform={`translate(0 ${TOP + (index + 0.5) * ROW})`}>
          <text x={left - 10} dy="0.35em" fontSize={LABEL_FONT.size} fill={INK} textAnchor="end">
            {name}
          </text>
          <rect
            x={toX(Math.min(0, value))}
            y={-THICKNESS / 2}
            width={px(Math.abs(toX(value) - toX(0)))}
            height={THICKNESS}
            rx={2}
            fill={style === undefined ? LINE_STRONG : seriesColor(style)}
          />
          {interval && <line x1={toX(interval.low)} x2={toX(interval.high)} stroke={INK} strokeWidth={1.5} />}
          <text x={width - 4} dy="0.35em" fill={INK} textAnchor="end">
            {format(value)}
          </text>
        </g>
      ))}
    </Chart>
  );
}
