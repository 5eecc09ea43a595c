import { max } from "d3-array";
import { curveLinear, curveStepAfter, line, symbol, symbolsFill } from "d3-shape";
import type { ReactElement } from "react";
import { formatNumber } from "../../tree/format.ts";
import { textWidth } from "../text/measure.ts";
import type { Axis } from "./axis.ts";
import { type ChartProps, px } from "./Chart.tsx";
import { dodge } from "./dodge.ts";
import { type Area, Plot, type Point } from "./Plot.tsx";
import { INK, isSecondRound, LABEL_FONT, LINE_STRONG, MUTED, SURFACE, seriesColor } from "./style.ts";

export interface Series {
  label: string;
  points: Point[];
  /** Picks the colour and marker, so that a learner looks the same in every chart. By default, its position. */
  style?: number;
  /** Draws a dashed grey line to measure the others against. */
  reference?: boolean;
}

export interface TickChoice {
  value?: number;
  describe: (tick: number) => string;
  onChoose: (tick: number) => void;
}

export interface LineChartProps extends ChartProps {
  series: Series[];
  x: Axis;
  y: Axis;
  /** Holds each value until the next, as a bound does. */
  steps?: boolean;
  /** Lets the pointer choose one of `x.ticks`. Offer the same choice to the keyboard beside the chart. */
  choice?: TickChoice;
}

/** Past this many points, markers would hide the line. */
const MOST_MARKERS = 16;
const NAME_INDENT = 30;
const BAND_OVERHANG = 12;

/** Lines named at their ends, so that the eye need not travel to a legend. */
export function LineChart({ series, steps, choice, ...plot }: LineChartProps): ReactElement {
  const isNamed = series.length > 1;
  const lines = series
    .map((one, index) => ({
      ...one,
      points: one.points.filter(({ x, y }) => Number.isFinite(y) && (!plot.x.log || x > 0)),
      style: one.style ?? index,
    }))
    .filter(({ points }) => points.length > 0);
  const names = max(series, ({ label }) => textWidth(label, LABEL_FONT)) ?? 0;
  const [formatX, formatY] = [plot.x.format ?? formatNumber, plot.y.format ?? formatNumber];

  return (
    <Plot
      {...plot}
      points={lines.flatMap(({ points }) => points)}
      gutter={isNamed ? names + NAME_INDENT + 4 : 20}
    >
      {(area) => {
        const { toX, toY, right, top, bottom } = area;
        const path = line<Point>(
          ({ x }) => toX(x),
          ({ y }) => toY(y),
        ).curve(steps ? curveStepAfter : curveLinear);
        const ends = lines.map(({ points }) => toY(points[points.length - 1].y));
        const nameHeights = dodge(ends, LABEL_FONT.lineHeight, top - 4, bottom + 4).map(px);
        const drawn = lines.map(({ label, points, style, reference }, index) => (
          <g key={label} data-series={label}>
            <path
              d={path(points) ?? ""}
              fill="none"
              stroke={reference ? LINE_STRONG : seriesColor(style)}
              strokeWidth={reference ? 1.5 : 2}
              strokeDasharray={reference ? "4 4" : isSecondRound(style) ? "7 3" : undefined}
              strokeLinejoin="round"
            />
            {(reference || points.length > MOST_MARKERS ? [] : points).map(({ x, y }) => (
              <Marker
                key={`${x} ${y}`}
                series={style}
                x={toX(x)}
                y={toY(y)}
                title={`${label}: ${formatY(y)} at ${formatX(x)}`}
              />
            ))}
            {isNamed && (
              <g transform={`translate(${px(right + NAME_INDENT)} ${nameHeights[index]})`}>
                {!reference && <Marker series={style} x={-10} y={0} />}
                <text dy="0.35em" fontSize={LABEL_FONT.size} fill={reference ? MUTED : INK}>
                  {label}
                </text>
              </g>
            )}
          </g>
        ));
        return (
          <>
            {drawn}
            {choice && <Bands {...choice} ticks={plot.x.ticks ?? []} area={area} />}
          </>
        );
      }}
    </Plot>
  );
}

/** A strip to click on around each tick. */
function Bands({
  ticks,
  area,
  value,
  describe,
  onChoose,
}: TickChoice & { ticks: number[]; area: Area }): ReactElement[] {
  const { toX, left, right, top, bottom } = area;
  const edges = [
    left,
    ...ticks.slice(1).map((tick, before) => (toX(ticks[before]) + toX(tick)) / 2),
    right + BAND_OVERHANG,
  ];
  return ticks.map((tick, index) => (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has its own way, as `choice` asks.
    <rect
      key={tick}
      className="chart-band"
      data-chosen={tick === value}
      x={edges[index]}
      y={top}
      width={edges[index + 1] - edges[index]}
      height={bottom - top}
      fill="transparent"
      onClick={() => onChoose(tick)}
    >
      <title>{describe(tick)}</title>
    </rect>
  ));
}

interface MarkerProps {
  /** Each series has its own shape too, for readers who cannot tell the colours apart. */
  series: number;
  x: number;
  y: number;
  title?: string;
}

const pathsOf = (area: number): string[] => symbolsFill.map((type) => symbol(type, area).digits(1)() ?? "");
/** A hollow marker's outline adds to its size. */
const [FILLED, HOLLOW] = [pathsOf(46), pathsOf(26)];

function Marker({ series, x, y, title }: MarkerProps): ReactElement {
  const isHollow = isSecondRound(series);
  const color = seriesColor(series);
  return (
    <path
      d={isHollow ? HOLLOW[(series + 3) % HOLLOW.length] : FILLED[series % FILLED.length]}
      transform={`translate(${x} ${y})`}
      fill={isHollow ? SURFACE : color}
      stroke={isHollow ? color : SURFACE}
      strokeWidth={isHollow ? 3 : 1.5}
      strokeLinejoin="round"
      paintOrder="stroke"
    >
      {title && <title>{title}</title>}
    </path>
  );
}
