import type { ReactElement } from "react";
import type { SplitEvidence } from "../../study/inspect/summaries/evidence.ts";
import { columnOf } from "../../tree/describe.ts";
import type { Split, Tree } from "../../tree/tree.ts";
import { baselineOf, ClassBars } from "./ClassBars.tsx";
import { CutAxis, positionOn } from "./CutAxis.tsx";
import { LevelChart } from "./LevelChart.tsx";
import { Points } from "./Points.tsx";
import { Weights } from "./Weights.tsx";

interface SplitChartProps {
  tree: Tree;
  split: Split;
  evidence?: SplitEvidence | null;
  targetRange?: [number, number];
  /** Regression: what each of the split's children predicts. */
  means: number[];
  width: number;
  /** Of the plot. One line of text goes below it. */
  height: number;
}

/** The chart inside a split: whichever suits its kind and the tree's task. */
export function SplitChart(props: SplitChartProps): ReactElement | null {
  const { tree, split, evidence, targetRange, means, width, height } = props;
  const size = { width, height };
  if (split.kind === "oblique") {
    const influences = evidence?.kind === "influences" ? evidence.influences : undefined;
    return <Weights tree={tree} terms={split.terms} influences={influences} {...size} />;
  }
  if (!evidence || evidence.kind === "influences") return null;
  if (evidence.kind === "levels") return <LevelChart tree={tree} bars={evidence} {...size} />;
  return (
    <>
      {evidence.kind === "histogram" ? (
        <ClassBars tree={tree} layers={evidence.layers} {...size} />
      ) : (
        <Points
          tree={tree}
          scatter={evidence}
          targetRange={targetRange}
          means={means}
          cut={positionOn(evidence.axis, evidence.axis.cut, width)}
          {...size}
        />
      )}
      <CutAxis
        axis={evidence.axis}
        column={columnOf(tree, split.column)}
        baseline={baselineOf(tree, height)}
        {...size}
      />
    </>
  );
}
