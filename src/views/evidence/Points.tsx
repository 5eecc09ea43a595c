import { type ReactElement, use } from "react";
import type { Scatter } from "../../study/inspect/summaries/evidence.ts";
import { DotPaths } from "../charts/Dots.tsx";
import { PaintContext } from "../diagram/paint.ts";
import { clamp, round } from "../diagram/path.ts";
import { valueRange, valueShare } from "../node-color.ts";
import { valueColor } from "../palette.ts";
import type { BarsPanel } from "./Bars.tsx";
import { positionOn } from "./CutAxis.tsx";

/** Points are drawn in a few shades, one path each. */
const SHADES = 6;
const INSET = 2;

interface PointsProps extends BarsPanel {
  scatter: Scatter;
  targetRange?: [number, number];
  means: number[];
}

/** The target against the split's column, with the mean on each side of the cut. */
export function Points({ tree, scatter, targetRange, means, width, height }: PointsProps): ReactElement {
  const paint = use(PaintContext);
  const cut = round(positionOn(scatter.axis, scatter.axis.cut, width));
  const [low, high] = targetRange ?? valueRange(tree);
  const yOf = (value: number): number =>
    round(height - INSET - (clamp((value - low) / (high - low), 0, 1) || 0) * (height - 2 * INSET));
  const dots = scatter.y.map((value, point) => ({
    x: round(positionOn(scatter.axis, scatter.x[point], width)),
    y: yOf(value),
    color: valueColor(Math.round(valueShare(tree, value) * SHADES) / SHADES),
    weight: scatter.weights?.[point],
  }));
  return (
    <>
      <DotPaths dots={dots} size={2.6} strokeLinecap="round" strokeOpacity={0.7} />
      <path
        d={`M0 ${yOf(means[0])}H${cut}M${cut} ${yOf(means[1])}H${round(width)}`}
        stroke={paint.ink}
        strokeDasharray="3 2"
      />
    </>
  );
}
