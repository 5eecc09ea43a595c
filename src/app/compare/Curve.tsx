import type { ReactElement } from "react";
import type { Plan } from "../../study/cross-validation.ts";
import type { Task } from "../../table/dataset.ts";
import { formatNumber } from "../../tree/format.ts";
import type { Axis } from "../../views/charts/axis.ts";
import { LineChart, type Series } from "../../views/charts/LineChart.tsx";
import { FoldProgress } from "./FoldProgress.tsx";
import { Failure, Measured, Scroller } from "./parts.tsx";
import { describePlan, formatScore, NO_FIGURE, scoreName } from "./wording.ts";

interface CurveProps {
  task: Task;
  plan?: Plan;
  x: Axis & { ticks: number[] };
  series: Series[];
  /** Folds that every line has finished. */
  done: number;
  error?: string;
}

const HEIGHT = 380;

/** A curve takes dozens of fits for each fold, so it runs the first repeat alone. */
export function curveFolds(plan?: Plan): number {
  return plan?.folds ?? 0;
}

/** Scores against some setting, as lines and as the table behind them. */
export function Curve({ task, plan, x, series, done, error }: CurveProps): ReactElement {
  const total = curveFolds(plan);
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
          `Means of ${describePlan({ ...plan, repeats: 1 })}.`
        ) : (
          <FoldProgress doing="Growing trees" done={done} total={total} />
        )}
      </p>
    </>
  );
}
