import { type ReactElement, use } from "react";
import type { Scatter } from "../../study/inspect/summaries/evidence.ts";
import type { Tree } from "../../tree/tree.ts";
import { dotPaths } from "../charts/Dots.tsx";
import { PaintContext } from "../diagram/paint.ts";
import { round } from "../diagram/path.ts";
import { valueRange, valueShare } from "../node-color.ts";
import { valueColor } from "../palette.ts";
import { positionOn } from "./CutAxis.tsx";

/** Points are drawn in a few shades, one path each. */
const SHADES = 6;
const INSET = 2;

interface PointsProps {
  tree: Tree;
  scatter: Scatter;
  targetRange?: [number, number];
  means: number[];
  /** In pixels. */
  cut: number;
  width: number;
  height: number;
}

/** The target against the split's column, with the mean on each side of the cut. */
export function Points({ tree, scatter, targetRange, means, cut, width, height }: PointsProps): ReactElement {
  const paint = use(PaintContext);
  const [low, high] = targetRange ?? valueRange(tree);
  const yOf = (value: number): number => {
    const share = Math.min(Math.max((value - low) / (high - low), 0), 1) || 0;
    return round(height - INSET - share * (height - 2 * INSET));
  };
  const dots = scatter.y.map((value, point) => ({
    x: round(positionOn(scatter.axis, scatter.x[point], width)),
    y: yOf(value),
    color: valueColor(Math.round(valueShare(tree, value) * SHADES) / SHADES),
    weight: scatter.weights?.[point],
  }));
  return (
    <>
      {dotPaths(dots, 2.6).map(({ key, ...path }) => (
        <path key={key} {...path} strokeLinecap="round" strokeOpacity={0.7} />
      ))}
      <path
        d={`M0 ${yOf(means[0])}H${round(cut)}M${round(cut)} ${yOf(means[1])}H${round(width)}`}
        stroke={paint.ink}
        strokeDasharray="3 2"
      />
    </>
  );
}
