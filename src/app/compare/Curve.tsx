import type { ReactElement } from "react";
import { isShare } from "../../evaluate/score.ts";
import { FoldProgress } from "../../screens/FoldProgress.tsx";
import { Failure, Measured, Scroller } from "../../screens/parts.tsx";
import type { Answer } from "../../screens/use-answer.ts";
import type { Comparison } from "../../study/compare/comparison.ts";
import type { Curves } from "../../study/compare/curves.ts";
import type { Side } from "../../study/problem/problem.ts";
import { describePlan, formatLoss, formatScore, NO_FIGURE, scoreName } from "../../study/wording.ts";
import { formatNumber } from "../../tree/format.ts";
import type { Axis } from "../../views/charts/axis.ts";
import { LineChart, type Series, type TickChoice } from "../../views/charts/LineChart.tsx";
import { useStyles } from "./use-styles.ts";

interface CurveProps {
  comparison: Comparison;
  curves: Answer<Curves>;
  x: Axis & { ticks: number[] };
  side?: Side;
  choice?: TickChoice;
}

const HEIGHT = 380;

/** Scores against some setting, as lines and as the table behind them. */
export function Curve({
  comparison: {
    study: { metric },
    candidates,
  },
  curves,
  x,
  side = "test",
  choice,
}: CurveProps): ReactElement {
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
  const hasPoints = series.some(({ points }) => points.length > 0);
  return (
    <>
      <Failure error={error} />
      <div className="curve">
        <Measured height={HEIGHT}>
          {(width) =>
            hasPoints && (
              <LineChart
                label={label}
                width={width}
                height={HEIGHT}
                series={series}
                x={x}
                y={y}
                choice={choice}
              />
            )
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
                  <th scope="row">
                    {choice ? (
                      <button
                        type="button"
                        className="text-button"
                        aria-label={choice.describe(tick)}
                        aria-current={tick === choice.value}
                        onClick={() => choice.onChoose(tick)}
                      >
                        {tick}
                      </button>
                    ) : (
                      tick
                    )}
                  </th>
                  {series.map(({ label, points }) => {
                    const point = points.find((candidate) => candidate.x === tick);
                    return <td key={label}>{point ? formatScore(point.y, metric) : NO_FIGURE}</td>;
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
