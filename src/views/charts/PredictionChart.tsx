import { extent } from "d3-array";
import type { ReactElement } from "react";
import type { Written } from "../../table/table.ts";
import type { ChartProps } from "./Chart.tsx";
import { Dots } from "./Dots.tsx";
import { Plot } from "./Plot.tsx";
import { LINE_STRONG } from "./style.ts";

export interface PredictionChartProps extends ChartProps {
  target: string;
  written?: Written;
  rows: { actual: number; predicted: number; weight?: number }[];
  colorOf: (predicted: number) => string;
}

/** Predicted against actual values, on equal axes. A perfect tree would put every row on the diagonal. */
export function PredictionChart({
  target,
  written,
  rows,
  colorOf,
  ...frame
}: PredictionChartProps): ReactElement {
  const [low = 0, high = 0] = extent(
    rows.flatMap(({ actual, predicted }) => [actual, predicted]).filter(Number.isFinite),
  );
  const dots = rows
    .filter(({ predicted }) => Number.isFinite(predicted))
    .map(({ actual, predicted, weight }) => ({ x: actual, y: predicted, weight, color: colorOf(predicted) }));
  const axis = { include: [low, high], isDate: written?.type === "date", clock: written?.clock };
  return (
    <Plot
      {...frame}
      x={{ label: `Actual ${target}`, ...axis }}
      y={{ label: "Predicted", ...axis }}
      points={[]}
    >
      {({ toX, toY }) => (
        <>
          <line
            x1={toX(low)}
            y1={toY(low)}
            x2={toX(high)}
            y2={toY(high)}
            stroke={LINE_STRONG}
            strokeDasharray="4 4"
          />
          <Dots toX={toX} toY={toY} dots={dots} />
        </>
      )}
    </Plot>
  );
}
