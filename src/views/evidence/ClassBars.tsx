import type { ReactElement } from "react";
import type { Layer } from "../../study/summaries/evidence.ts";
import { classToCatch } from "../../tree/rates.ts";
import type { Tree } from "../../tree/tree.ts";
import { classColors } from "../palette.ts";
import { HEADROOM, StackedBars } from "./StackedBars.tsx";

const GAP = 1;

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
  const bars = { colorOf: classColors(tree), width };
  const toCatch = classToCatch(tree);
  if (toCatch === undefined)
    return <StackedBars {...bars} layers={layers} base={height} reach={height - HEADROOM} />;

  const caught = layers.filter(({ label }) => tree.classes[label] === toCatch);
  const rest = layers.filter((layer) => !caught.includes(layer));
  const reach = Math.floor((height - HEADROOM - GAP) / 2);
  const middle = height - reach - GAP;
  return (
    <>
      <StackedBars {...bars} layers={caught} base={middle - GAP} reach={reach} />
      <StackedBars {...bars} layers={rest} base={middle} reach={reach} hanging />
    </>
  );
}
