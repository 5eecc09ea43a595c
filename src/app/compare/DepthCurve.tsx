import { type ReactElement, useState } from "react";
import { Intro } from "../../screens/parts.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import type { Comparison } from "../../study/compare/comparison.ts";
import { type Curves, DEPTHS, depthCurves } from "../../study/compare/curves.ts";
import { Switch } from "../../ui/Switch.tsx";
import { Curve } from "./Curve.tsx";

export function DepthCurve(comparison: Comparison): ReactElement {
  const { candidates } = comparison;
  const [onTraining, setOnTraining] = useState(false);
  const curves = useAnswer<Curves>((run, watcher) => depthCurves(run, candidates, watcher), [candidates]);
  const note = onTraining
    ? "On its own training rows a deeper tree nearly always looks better."
    : "Scored on unseen rows. Where a line levels off or turns, more depth only fits noise.";
  return (
    <>
      <Intro title="What more depth buys" note={note}>
        <Switch label="Score on training rows" checked={onTraining} onChange={setOnTraining} />
      </Intro>
      <Curve
        comparison={comparison}
        curves={curves}
        x={{ label: "Depth", ticks: DEPTHS }}
        side={onTraining ? "train" : "test"}
      />
    </>
  );
}
