import type { ReactElement } from "react";
import type { SplitEvidence } from "../../study/inspect/summaries/evidence.ts";
import { columnOf } from "../../tree/shape.ts";
import type { Split } from "../../tree/tree.ts";
import { type BarsPanel, ClassBars } from "./Bars.tsx";
import { CutAxis } from "./CutAxis.tsx";
import { LevelChart } from "./LevelChart.tsx";
import { Points } from "./Points.tsx";
import { Weights } from "./Weights.tsx";

interface SplitChartProps extends BarsPanel {
  split: Split;
  evidence?: SplitEvidence | null;
  targetRange?: [number, number];
  /** Regression: what each of the split's children predicts. */
  means: number[];
}

/** The chart inside a split: whichever suits its kind and the tree's task. */
export function SplitChart(props: SplitChartProps): ReactElement | null {
  const { split, evidence, targetRange, means, ...panel } = props;
  if (split.kind === "oblique") {
    const influences = evidence?.kind === "influences" ? evidence.influences : undefined;
    return <Weights {...panel} terms={split.terms} influences={influences} />;
  }
  if (!evidence || evidence.kind === "influences") return null;
  if (evidence.kind === "levels") return <LevelChart {...panel} bars={evidence} />;
  return (
    <>
      {evidence.kind === "histogram" ? (
        <ClassBars {...panel} layers={evidence.layers} />
      ) : (
        <Points {...panel} scatter={evidence} targetRange={targetRange} means={means} />
      )}
      <CutAxis {...panel} axis={evidence.axis} column={columnOf(panel.tree, split.column)} />
    </>
  );
}
