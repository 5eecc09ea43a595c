import { groups } from "d3-array";
import type { ReactElement } from "react";
import type { Point } from "./Plot.tsx";
import { SURFACE } from "./style.ts";

export interface Dot extends Point {
  color: string;
  /** Against a mean of 1. */
  weight?: number;
}

const SCALES = { least: 0.5, most: 3, step: 0.25 };

/**
 * Round dots at pixel positions, whose area follows their weight within limits. Those that look alike share a path,
 * which keeps thousands of them cheap. The largest come first, so that they hide none.
 */
export function dotPaths(
  dots: Dot[],
  size: number,
): { key: string; d: string; stroke: string; strokeWidth: number }[] {
  const scaleOf = ({ weight = 1 }: Dot): number =>
    Math.min(Math.max(SCALES.step * Math.round(Math.sqrt(weight) / SCALES.step), SCALES.least), SCALES.most);
  return groups(dots, (dot) => `${dot.color} ${scaleOf(dot)}`)
    .map(([key, alike]) => ({
      key,
      d: alike.map(({ x, y }) => `M${x} ${y}h.01`).join(""),
      stroke: alike[0].color,
      strokeWidth: Number((size * scaleOf(alike[0])).toFixed(2)),
    }))
    .sort((a, b) => b.strokeWidth - a.strokeWidth);
}

/** Each with a rim, to stand out from what lies under it. */
export function Dots({ dots }: { dots: Dot[] }): ReactElement {
  const rims = dotPaths(
    dots.map((dot) => ({ ...dot, color: SURFACE })),
    6.5,
  );
  return (
    <g strokeLinecap="round" fill="none">
      {rims.map(({ key, ...path }) => (
        <path key={key} {...path} strokeOpacity={0.8} />
      ))}
      {dotPaths(dots, 5).map(({ key, ...path }) => (
        <path key={key} {...path} />
      ))}
    </g>
  );
}
