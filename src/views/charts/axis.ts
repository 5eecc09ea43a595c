import { extent } from "d3-array";
import { scaleLinear, scaleLog, scaleUtc } from "d3-scale";
import { formatClock } from "../../table/values/clock.ts";
import { formatDate, formatNumber } from "../../tree/format.ts";
import { px } from "./Chart.tsx";

export interface Axis {
  label: string;
  format?: (value: number) => string;
  log?: boolean;
  /** Its values are milliseconds since 1970. */
  isDate?: boolean;
  /** Its values are seconds, to be printed in this pattern. */
  clock?: string;
  /** Whether the data goes on past its low end, and past its high end. */
  clipped?: [boolean, boolean];
  /** By default, round numbers that span the data. */
  ticks?: number[];
  /** Values to keep in view whatever the data, such as 0. */
  include?: number[];
  /** Fixes the ends, which are otherwise rounded outwards from the data. */
  domain?: [number, number];
}

export interface Tick {
  value: number;
  text: string;
}

export interface Ruler {
  ticks: Tick[];
  /** Maps values onto pixels from `start` to `end`. */
  over(start: number, end: number): (value: number) => number;
}

/** Settles an axis's range and ticks, which margins depend on, before its length is known. */
export function rulerFor(axis: Axis, values: number[], tickCount: number): Ruler {
  const { isDate, clock, include = [], domain } = axis;
  const format = (value: number): string =>
    axis.format?.(value) ??
    (clock ? formatClock(value, clock) : isDate ? formatDate(value) : formatNumber(value, 10));
  const [low = 1, high = 1] = domain ?? extent([...values, ...include, ...(axis.ticks ?? [])]);
  const slack = low === high ? Math.abs(low) / 20 || 1 : 0;
  // Halves, because the span between two extreme values can overflow.
  const unit = Number.isFinite(high - low) ? 1 : 2;
  const scale = (axis.log ? scaleLog() : scaleLinear()).domain([(low - slack) / unit, (high + slack) / unit]);
  if (!axis.ticks && !axis.log && !isDate && !clock && !domain) scale.nice(tickCount);
  const isLabelled = axis.log ? scale.tickFormat(tickCount) : () => true;
  const rounded = (): number[] =>
    scale
      .ticks(tickCount)
      .filter((value) => isLabelled(value))
      .map((value) => value * unit);
  const inUnit = clock ? 1000 : 1;
  const times = (): number[] =>
    scaleUtc()
      .domain(scale.domain().map((end) => end * inUnit))
      .ticks(Math.min(tickCount, 4))
      .map((time) => +time / inUnit);
  const ticks = axis.ticks ?? (isDate || clock ? times() : rounded());
  return {
    ticks: ticks.map((value) => ({ value, text: format(value) })),
    over(start, end) {
      const ranged = scale.copy().range([start, end]);
      return (value) => px(ranged(value / unit));
    },
  };
}
