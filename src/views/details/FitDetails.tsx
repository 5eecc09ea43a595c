import type { ReactElement } from "react";
import { countOf, formatNumber } from "../../tree/format.ts";
import type { FitReport, SearchReport } from "../../tree/tree.ts";
import { LineChart, type LineChartProps } from "../charts/LineChart.tsx";
import { InOrder } from "../text/InOrder.tsx";
import { useSize } from "../use-size.ts";
import "./details.css";

const CHART_HEIGHT = 190;

/** What the learner has to say about the fit as a whole. */
export function FitDetails({ report }: { report: FitReport }): ReactElement {
  const { search, objectiveByPass, warnings = [] } = report;
  return (
    <>
      {search && <Search search={search} />}
      {objectiveByPass && <Passes objectives={objectiveByPass} />}
      {warnings.length > 0 && (
        <section className="copse-detail">
          <h3>Notes</h3>
          {warnings.map((warning) => (
            <p key={warning}>
              <InOrder>{warning}</InOrder>
            </p>
          ))}
        </section>
      )}
    </>
  );
}

function Search({ search }: { search: SearchReport }): ReactElement {
  const { optimal, lower, upper, history, searched } = search;
  const bound = (side: "lower" | "upper"): { x: number; y: number }[] =>
    history.map((step) => ({ x: step.work, y: step[side] }));
  return (
    <section className="copse-detail">
      <h3>The search</h3>
      <p>
        {optimal
          ? `Proved optimal for the objective below: the bounds met at ${formatNumber(upper)}.`
          : `Not proved optimal. This tree scores ${formatNumber(upper)}, and none can score under ${formatNumber(lower)}.`}
      </p>
      <FittedChart
        label="The bounds on the objective as the search went on"
        steps
        series={[
          { label: "Best tree", points: bound("upper") },
          { label: "Bound", points: bound("lower") },
        ]}
        x={{ label: "Millions of steps" }}
        y={{ label: "Objective" }}
      />
      <p className="copse-detail-note">
        The search spans {searched.charAt(0).toLowerCase() + searched.slice(1)}
      </p>
    </section>
  );
}

function Passes({ objectives }: { objectives: number[] }): ReactElement {
  const [first, last] = [objectives[0], objectives[objectives.length - 1]];
  const passes = countOf(objectives.length - 1, "pass", "passes");
  return (
    <section className="copse-detail">
      <h3>The optimisation</h3>
      <p>
        {last < first
          ? `The objective fell from ${formatNumber(first)} to ${formatNumber(last)} in ${passes}.`
          : `The objective stayed at ${formatNumber(first)}: no pass improved on the starting tree.`}
      </p>
      <FittedChart
        label="The objective after each pass"
        series={[{ label: "Objective", points: objectives.map((y, x) => ({ x, y })) }]}
        x={{ label: "Pass", ticks: passTicks(objectives.length) }}
        y={{ label: "Objective" }}
      />
    </section>
  );
}

/** Whole numbers only, and no more than fit. */
function passTicks(count: number): number[] {
  const step = Math.ceil(count / 8);
  return Array.from({ length: Math.ceil(count / step) }, (_, tick) => tick * step);
}

function FittedChart(chart: Omit<LineChartProps, "width" | "height">): ReactElement {
  const [container, size] = useSize();
  return (
    <div ref={container} className="copse-detail-chart">
      {size && <LineChart {...chart} width={size.width} height={CHART_HEIGHT} />}
    </div>
  );
}
