import type { ReactElement } from "react";
import type { Layer } from "../../study/summaries/evidence.ts";
import { rectPath } from "../diagram/path.ts";
import { classColor } from "../palette.ts";

const WIDEST_BAR = 26;
/** Left free above the tallest bar, for the cut's marker. */
export const HEADROOM = 4;

/** Where a bar stands among `count` that share a width. */
export function barSlot(bar: number, count: number, width: number): { left: number; width: number } {
  const slot = width / count;
  const barWidth = Math.min(slot - Math.max(1, slot * 0.14), WIDEST_BAR);
  return { left: (bar + 0.5) * slot - barWidth / 2, width: barWidth };
}

/** Equal bars across the width, stacked by class. */
export function StackedBars({
  layers,
  width,
  height,
}: {
  layers: Layer[];
  width: number;
  height: number;
}): ReactElement[] {
  const totals = layers[0].counts.map((_, bar) => layers.reduce((sum, { counts }) => sum + counts[bar], 0));
  const tallest = Math.max(...totals);
  // A bar of even one row stays a pixel high, so that an empty bin is never mistaken for a rare one.
  const pixelsPerRow = totals.map((total) => Math.max((height - HEADROOM) / tallest, 1 / total));
  const tops = totals.map(() => height);
  return layers.map(({ label, counts }) => {
    const rectangles = counts.map((count, bar) => {
      if (count === 0) return "";
      const slot = barSlot(bar, totals.length, width);
      tops[bar] -= count * pixelsPerRow[bar];
      return rectPath(slot.left, tops[bar], slot.width, count * pixelsPerRow[bar]);
    });
    return <path key={label} d={rectangles.join("")} fill={classColor(label)} />;
  });
}
