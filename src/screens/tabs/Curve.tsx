import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { isShare } from "../../evaluate/metric-kinds.ts";
import type { Comparison } from "../../study/compare/comparison.ts";
import {
  type Curves,
  DEPTHS,
  depthCurves,
  ensembleCurves,
  LEAF_COUNTS,
  sizeCurves,
} from "../../study/compare/curves.ts";
import { leavesChange } from "../../study/problem/changes.ts";
import { describePlan, formatLoss, formatScore, scoreName } from "../../study/wording.ts";
import { formatNumber } from "../../tree/format.ts";
import { TextButton } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { Axis } from "../../views/charts/axis.ts";
import { LineChart, type Series } from "../../views/charts/LineChart.tsx";
import { FigureTable } from "../../views/FigureTable.tsx";
import { FoldProgress } from "../FoldProgress.tsx";
import { Failure, Intro, Measured, Scroller } from "../parts.tsx";
import { usePicks, useShell, useWorkspace } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";
import { useStyles } from "./use-styles.ts";

const HEIGHT = 380;
const TREE_COUNTS = [1, 3, 5, 10, 20, 50, 100];
const MOST_TREES = [10, 20, 50, 100].map((value) => ({ value, label: `${value} trees` }));

/** What can grow, and what to make of its curve. */
const AXES = {
  Leaves:
    "Each leaf is one rule, at whatever depth it needs. Choose a size, in the chart or the table, to hold every tree to it.",
  Depth:
    "Where a line on unseen rows levels off or turns, more depth only fits noise. On its own training rows a deeper tree nearly always looks better.",
  Trees:
    "Each tree of an ensemble sees its own sample of the rows and features, and their answers are pooled. An ensemble of one is therefore not the tree above.",
};

/** Scores against a tree's leaves or depth, or an ensemble's trees, as lines and as the table behind them. */
export function Curve({ study, candidates }: Comparison): ReactElement {
  const { workspace, changeSettings } = useShell();
  const [{ by: axis = "Leaves" }, pick] = usePicks();
  const [onTraining, setOnTraining] = useState(false);
  const [mostTrees, setMostTrees] = useState(20);
  const treeCounts = useMemo(() => TREE_COUNTS.filter((count) => count <= mostTrees), [mostTrees]);
  const curves = useAnswer<Curves>(
    (run, watcher) =>
      axis === "Trees"
        ? ensembleCurves(run, candidates, treeCounts, watcher)
        : (axis === "Depth" ? depthCurves : sizeCurves)(run, candidates, watcher),
    [axis, candidates, treeCounts],
  );
  const forest =
    useWorkspace(({ findings }) => (axis === "Leaves" ? findings?.reference?.mean : undefined)) ?? Number.NaN;
  const x = {
    label: axis,
    ticks: { Leaves: LEAF_COUNTS, Depth: DEPTHS, Trees: treeCounts }[axis],
    log: axis !== "Depth",
  };
  const side = axis === "Depth" && onTraining ? "train" : "test";
  const choice =
    axis !== "Leaves"
      ? undefined
      : {
          value: study.problem.maxLeaves,
          describe: (leaves: number) => `Allow at most ${leaves} leaves`,
          onChoose: (leaves: number) => changeSettings(leavesChange(workspace.state.settings, leaves, true)),
        };
  const { metric } = study;
  const { plan, done = 0, total = 0, lines = [], error = curves.error } = curves.data ?? {};
  const styleOf = useStyles();
  const series = candidates.map(
    ({ id, label }, index): Series => ({
      label,
      style: styleOf(id),
      points: (lines[index] ?? []).map((point) => ({ x: point.x, y: point[side] })),
    }),
  );
  const label = `${scoreName(metric)} against ${x.label.toLowerCase()}`;
  const y: Axis = {
    label: scoreName(metric),
    format: isShare(metric)
      ? (share) => `${formatNumber(100 * share, 3)}%`
      : (loss) => formatLoss(loss, metric, 6),
  };
  const forestSeries = { label: "Forest", reference: true, points: x.ticks.map((x) => ({ x, y: forest })) };
  const hasPoints = series.some(({ points }) => points.length > 0);
  const tickCell = (tick: number): ReactNode =>
    choice ? (
      <TextButton
        aria-label={choice.describe(tick)}
        aria-current={tick === choice.value}
        onClick={() => choice.onChoose(tick)}
      >
        {tick}
      </TextButton>
    ) : (
      tick
    );
  const scores = series.map(({ label, points }) => ({
    title: label,
    cell: (tick: number) => formatScore(points.find((point) => point.x === tick)?.y ?? Number.NaN, metric),
  }));
  return (
    <>
      <Intro title="What a larger model buys" note={AXES[axis]}>
        <Select
          label="By"
          value={axis}
          options={["Leaves", "Depth", "Trees"]}
          onChange={(by) => pick({ by })}
        />
        {axis === "Depth" && (
          <Switch label="Score on training rows" checked={onTraining} onChange={setOnTraining} />
        )}
        {axis === "Trees" && (
          <Select label="Up to" value={mostTrees} options={MOST_TREES} onChange={setMostTrees} />
        )}
      </Intro>
      <Failure error={error} />
      <div className="row curve">
        <Measured height={HEIGHT}>
          {(width) =>
            hasPoints && (
              <LineChart
                label={label}
                width={width}
                height={HEIGHT}
                series={Number.isNaN(forest) ? series : [...series, forestSeries]}
                x={x}
                y={y}
                choice={choice}
              />
            )
          }
        </Measured>
        <Scroller label={`${label}, in figures`}>
          <FigureTable
            className="table analysis-table"
            lines={x.ticks}
            columns={[{ title: x.label, cell: tickCell }, ...scores]}
          />
        </Scroller>
      </div>
      <p className="note footnote">
        {plan && done === total ? (
          `Means of ${describePlan(plan)}.`
        ) : (
          <FoldProgress doing="Growing trees" done={done} total={total} />
        )}
      </p>
    </>
  );
}
