import type { ReactElement } from "react";
import { Intro } from "../../screens/parts.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import type { Comparison } from "../../study/compare/comparison.ts";
import { type Curves, LEAF_COUNTS, sizeCurves } from "../../study/compare/curves.ts";
import { changeSettings } from "../store/workspace.ts";
import { Curve } from "./Curve.tsx";

export function SizeCurve(comparison: Comparison): ReactElement {
  const { study, candidates } = comparison;
  const curves = useAnswer<Curves>((run, watcher) => sizeCurves(run, candidates, watcher), [candidates]);
  const choice = {
    value: study.problem.maxLeaves,
    describe: (leaves: number) => `Allow at most ${leaves} leaves`,
    onChoose: (maxLeaves: number) => changeSettings({ maxLeaves, depth: "none" }),
  };
  return (
    <>
      <Intro
        title="What more rules buy"
        note="Each leaf is one rule, at whatever depth it needs. Choose a size, in the chart or the table, to hold every tree to it."
      />
      <Curve
        comparison={comparison}
        curves={curves}
        x={{ label: "Leaves", ticks: LEAF_COUNTS, log: true }}
        choice={choice}
      />
    </>
  );
}
