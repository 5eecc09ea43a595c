import type { ReactElement } from "react";
import type { Layer, LevelBars } from "../../study/inspect/summaries/evidence.ts";
import { classToCatch } from "../../tree/rates.ts";
import type { Tree } from "../../tree/tree.ts";
import { rectPath } from "../diagram/path.ts";
import { valueShare } from "../node-color.ts";
import { classColors, valueColor } from "../palette.ts";

const WIDEST_BAR = 26;
/** Left free above the tallest bar, for the cut's marker. */
const HEADROOM = 4;

/** What every part of a split's chart is given. */
export interface BarsPanel {
  tree: Tree;
  width: number;
  /** Of the plot. One line of text goes below it. */
  height: number;
}

/** The line that a chart's bars start from, in pixels from its top. */
export function baselineOf({ tree, height }: BarsPanel): number {
  return classToCatch(tree) === undefined ? height : Math.floor((height + HEADROOM) / 2);
}

/** One of `count` bars that share the width. */
function barPath(bar: number, count: number, width: number, top: number, length: number): string {
  const slot = width / count;
  const barWidth = Math.min(slot - Math.max(1, slot * 0.14), WIDEST_BAR);
  return rectPath((bar + 0.5) * slot - barWidth / 2, top, barWidth, length);
}

/**
 * Rows stacked by class. A rare class would be a sliver of a stack, so the class to catch stands on the middle line
 * and the rest hang from it, each half on its own scale.
 */
export function ClassBars({ layers, ...panel }: BarsPanel & { layers: Layer[] }): ReactElement[] {
  const { tree, width } = panel;
  const [base, toCatch, colorOf] = [baselineOf(panel), classToCatch(tree), classColors(tree)];
  const hangs = ({ label }: Layer): boolean => toCatch !== undefined && tree.classes[label] !== toCatch;
  return [false, true].flatMap((hanging) => {
    const stack = layers.filter((layer) => hangs(layer) === hanging);
    if (stack.length === 0) return [];
    const totals = stack[0].counts.map((_, bar) => stack.reduce((sum, { counts }) => sum + counts[bar], 0));
    const tallest = Math.max(...totals);
    const ends = totals.map(() => (hanging ? base + 1 : base));
    return stack.map(({ label, counts }) => {
      const rectangles = counts.map((count, bar) => {
        if (count === 0) return "";
        // A bar of even one row stays a pixel high, so that an empty bin is never mistaken for a rare one.
        const length = count * Math.max((base - HEADROOM) / tallest, 1 / totals[bar]);
        const start = ends[bar];
        ends[bar] += hanging ? length : -length;
        return barPath(bar, totals.length, width, Math.min(start, ends[bar]), length);
      });
      return <path key={label} d={rectangles.join("")} fill={colorOf(label)} />;
    });
  });
}

/** For regression: each category's rows, coloured by their mean. */
export function MeanBars({
  tree,
  levels,
  width,
  height,
}: BarsPanel & Pick<LevelBars, "levels">): ReactElement[] {
  const most = Math.max(...levels.map(({ weight }) => weight));
  return levels.map(({ code, weight, mean = 0 }, bar) => {
    const length = Math.max(1, ((height - HEADROOM) * weight) / most);
    const d = barPath(bar, levels.length, width, height - length, length);
    return <path key={code} d={d} fill={valueColor(valueShare(tree, mean))} />;
  });
}
