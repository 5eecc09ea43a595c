import type { ReactElement } from "react";
import type { Layer } from "../../study/inspect/summaries/evidence.ts";
import { rectPath } from "../diagram/path.ts";

const WIDEST_BAR = 26;
/** Left free above the tallest bar, for the cut's marker. */
export const HEADROOM = 4;

/** Where a bar stands among `count` that share a width. */
export function barSlot(bar: number, count: number, width: number): { left: number; width: number } {
  const slot = width / count;
  const barWidth = Math.min(slot - Math.max(1, slot * 0.14), WIDEST_BAR);
  return { left: (bar + 0.5) * slot - barWidth / 2, width: barWidth };
}

interface StackedBarsProps {
  layers: Layer[];
  colorOf: (label: number) => string;
  width: number;
  /** Where the bars start. */
  base: number;
  /** The length of the longest bar. */
  reach: number;
  /** Grows them downwards. */
  hanging?: boolean;
}

/** Equal bars across the width, stacked by class. */
export function StackedBars({
  layers,
  colorOf,
  width,
  base,
  reach,
  hanging,
}: StackedBarsProps): ReactElement[] {
  if (layers.length === 0) return [];
  const totals = layers[0].counts.map((_, bar) => layers.reduce((sum, { counts }) => sum + counts[bar], 0));
  const tallest = Math.max(...totals);
  // A bar of even one row stays a pixel high, so that an empty bin is never mistaken for a rare one.
  const scales = totals.map((total) => Math.max(reach / tallest, 1 / total));
  const ends = totals.map(() => base);
  return layers.map(({ label, counts }) => {
    const rectangles = counts.map((count, bar) => {
      if (count === 0) return "";
      const slot = barSlot(bar, totals.length, width);
      const [start, length] = [ends[bar], count * scales[bar]];
      ends[bar] += hanging ? length : -length;
      return rectPath(slot.left, Math.min(start, ends[bar]), slot.width, length);
    });
    return <path key={label} d={rectangles.join("")} fill={colorOf(label)} />;
  });
}
