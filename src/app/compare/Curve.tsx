import type { ReactElement } from "react";
import type { Comparison } from "../../study/comparison.ts";
import type { Curves } from "../../study/curves.ts";
import type { Side } from "../../study/problem.ts";
import { describePlan, formatScore, NO_FIGURE, scoreName } from "../../study/wording.ts";
import { formatNumber } from "../../tree/format.ts";
import type { Axis } from "../../views/charts/axis.ts";
import { LineChart, type Series } from "../../views/charts/LineChart.tsx";
import type { Answer } from "../store/use-answer.ts";
import { useWorkspace } from "../store/workspace.ts";
import { FoldProgress } from "./FoldProgress.tsx";
import { Failure, Measured, Scroller } from "./parts.tsx";

interface CurveProps {
  comparison: Comparison;
  curves: Answer<Curves>;
  x: Axis & { ticks: number[] };
  side?: Side;
}

const HEIGHT = 380;

/** Scores against some setting, as lines and as the table behind them. */
export function Curve({
  comparison: {
    study: { task },
    candidates,
  },
  curves,
  x,
  side = "test",
}: CurveProps): ReactElement {
  const { plan, done = 0, total = 0, lines = [], error = curves.error } = curves.data ?? {};
  // A learner's place in the registry gives it the same colour in every chart.
  const learners = useWorkspace((state) => state.learners);
  const series = candidates.map(
    ({ id, label }, index): Series => ({
      label,
      style: learners.findIndex((learner) => learner.id === id),
      points: (lines[index] ?? []).map((point) => ({ x: point.x, y: point[side] })),
    }),
  );
  const label = `${scoreName(task)} against ${x.label.toLowerCase()}`;
  const y: Axis = {
    label: scoreName(task),
    format: task === "classification" ? (share) => `${formatNumber(100 * share, 3)}%` : undefined,
  };
  const hasPoints = series.some(({ points }) => points.length > 0);
  return (
    <>
      <Failure error={error} />
      <div className="curve">
        <Measured height={HEIGHT}>
          {(width) =>
            hasPoints && <LineChart label={label} width={width} height={HEIGHT} series={series} x={x} y={y} />
          }
        </Measured>
        <Scroller label={`${label}, in figures`}>
          <table className="analysis-table">
            <thead>
              <tr>
                <th scope="col">{x.label}</th>
                {series.map(({ label }) => (
                  <th key={label} scope="col">
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {x.ticks.map((tick) => (
                <tr key={tick}>
                  <th scope="row">{tick}</th>
                  {series.map(({ label, points }) => {
                    const point = points.find((candidate) => candidate.x === tick);
                    return <td key={label}>{point ? formatScore(point.y, task) : NO_FIGURE}</td>;
                  })}
                </tr>
              ))}
            </tbody>
          </table>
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
