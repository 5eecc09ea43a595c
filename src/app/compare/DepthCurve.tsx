import { type ReactElement, useState } from "react";
import type { Comparison } from "../../study/comparison.ts";
import { type Curves, DEPTHS, depthCurves } from "../../study/curves.ts";
import { useAnswer } from "../store/use-answer.ts";
import { Switch } from "../ui/Switch.tsx";
import { Curve } from "./Curve.tsx";
import { Intro } from "./parts.tsx";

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
