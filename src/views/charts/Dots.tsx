import { groups } from "d3-array";
import type { ReactElement, SVGProps } from "react";
import { clamp, round } from "../diagram/path.ts";
import type { Area, Point } from "./Plot.tsx";
import { SURFACE } from "./style.ts";

export interface Dot extends Point {
  color: string;
  /** Against a mean of 1. */
  weight?: number;
}

type DotPathsProps = { dots: Dot[]; size: number } & SVGProps<SVGPathElement>;

const SCALES = { least: 0.5, most: 3, step: 0.25 };

/**
 * Round dots at pixel positions, whose area follows their weight within limits. Those that look alike share a path,
 * which keeps thousands of them cheap. The largest come first, so that they hide none.
 */
export function DotPaths({ dots, size, ...style }: DotPathsProps): ReactElement[] {
  const widthOf = ({ weight = 1 }: Dot): number =>
    round(size * clamp(SCALES.step * Math.round(Math.sqrt(weight) / SCALES.step), SCALES.least, SCALES.most));
  return groups(dots, (dot) => `${dot.color} ${widthOf(dot)}`)
    .sort(([, [a]], [, [b]]) => widthOf(b) - widthOf(a))
    .map(([key, alike]) => {
      const d = alike.map(({ x, y }) => `M${x} ${y}h.01`).join("");
      return <path key={key} d={d} stroke={alike[0].color} strokeWidth={widthOf(alike[0])} {...style} />;
    });
}

/** Dots in the data's units, each with a rim to stand out from what lies under it. */
export function Dots({ dots, toX, toY }: { dots: Dot[] } & Pick<Area, "toX" | "toY">): ReactElement {
  const placed = dots.map((dot) => ({ ...dot, x: toX(dot.x), y: toY(dot.y) }));
  return (
    <g strokeLinecap="round" fill="none">
      <DotPaths dots={placed.map((dot) => ({ ...dot, color: SURFACE }))} size={6.5} strokeOpacity={0.8} />
      <DotPaths dots={placed} size={5} />
    </g>
  );
}
