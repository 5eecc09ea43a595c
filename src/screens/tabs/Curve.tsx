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
import type { Side } from "../../study/problem/problem.ts";
import { describePlan, formatLoss, formatScore, scoreName } from "../../study/wording.ts";
import { formatNumber } from "../../tree/format.ts";
import { TextButton } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { Axis } from "../../views/charts/axis.ts";
import { LineChart, type Series, type TickChoice } from "../../views/charts/LineChart.tsx";
import { FigureTable } from "../../views/FigureTable.tsx";
import { FoldProgress } from "../FoldProgress.tsx";
import { Failure, Intro, Measured, Scroller } from "../parts.tsx";
import { useShell, useWorkspace } from "../shell.ts";
import { type Answer, useAnswer } from "../use-answer.ts";
import { useStyles } from "./use-styles.ts";

interface CurveProps extends Comparison {
  curves: Answer<Curves>;
  x: Axis & { ticks: number[] };
  side?: Side;
  choice?: TickChoice;
  /** The forest's score, to be drawn right across. */
  forest?: number;
}

const HEIGHT = 380;

/** Scores against some setting, as lines and as the table behind them. */
function Curve({
  study,
  candidates,
  curves,
  x,
  side = "test",
  choice,
  forest = Number.NaN,
}: CurveProps): ReactElement {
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
      <p className="analysis-note analysis-footnote">
        {plan && done === total ? (
          `Means of ${describePlan(plan)}.`
        ) : (
          <FoldProgress doing="Growing trees" done={done} total={total} />
        )}
      </p>
    </>
  );
}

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
        {...comparison}
        curves={curves}
        x={{ label: "Depth", ticks: DEPTHS }}
        side={onTraining ? "train" : "test"}
      />
    </>
  );
}

export function SizeCurve(comparison: Comparison): ReactElement {
  const { study, candidates } = comparison;
  const curves = useAnswer<Curves>((run, watcher) => sizeCurves(run, candidates, watcher), [candidates]);
  const { changeSettings } = useShell();
  const forest = useWorkspace(({ findings }) => findings?.reference?.mean);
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
        {...comparison}
        curves={curves}
        x={{ label: "Leaves", ticks: LEAF_COUNTS, log: true }}
        choice={choice}
        forest={forest}
      />
    </>
  );
}

const SIZES = [1, 3, 5, 10, 20, 50, 100];
const LARGEST = [10, 20, 50, 100];

export function EnsembleCurve(comparison: Comparison): ReactElement {
  const { study, candidates } = comparison;
  const [largest, setLargest] = useState(20);
  const sizes = useMemo(() => SIZES.filter((size) => size <= largest), [largest]);
  const curves = useAnswer<Curves>(
    (run, watcher) => ensembleCurves(run, candidates, sizes, watcher),
    [candidates, sizes],
  );
  const pooled = study.task === "regression" ? "their predictions are averaged" : "they vote";
  return (
    <>
      <Intro
        title="What more trees buy"
        note={`Each tree sees its own sample of the rows and features, and ${pooled}. An ensemble of one is therefore not the tree above.`}
      >
        <Select
          label="Up to"
          value={largest}
          onChange={setLargest}
          options={LARGEST.map((value) => ({ value, label: `${value} trees` }))}
        />
      </Intro>
      <Curve {...comparison} curves={curves} x={{ label: "Trees", ticks: sizes, log: true }} />
    </>
  );
}
