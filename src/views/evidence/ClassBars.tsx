import type { ReactElement } from "react";
import type { Layer } from "../../study/inspect/summaries/evidence.ts";
import { classToCatch } from "../../tree/rates.ts";
import type { Tree } from "../../tree/tree.ts";
import { classColors } from "../palette.ts";
import { HEADROOM, StackedBars } from "./StackedBars.tsx";

/** The line that a chart's bars start from, in pixels from its top. */
export function baselineOf(tree: Tree, height: number): number {
  return classToCatch(tree) === undefined ? height : Math.floor((height + HEADROOM) / 2);
}

interface ClassBarsProps {
  tree: Tree;
  layers: Layer[];
  width: number;
  height: number;
}

/**
 * Rows by class. A rare class would be a sliver of a stack, so the class to catch stands on the middle line and the
 * rest hang from it, each half on its own scale.
 */
export function ClassBars({ tree, layers, width, height }: ClassBarsProps): ReactElement {
  const base = baselineOf(tree, height);
  const bars = { colorOf: classColors(tree), width, reach: base - HEADROOM };
  const toCatch = classToCatch(tree);
  const hanging = layers.filter(({ label }) => toCatch !== undefined && tree.classes[label] !== toCatch);
  return (
    <>
      <StackedBars {...bars} layers={layers.filter((layer) => !hanging.includes(layer))} base={base} />
      <StackedBars {...bars} layers={hanging} base={base + 1} hanging />
    </>
  );
}
