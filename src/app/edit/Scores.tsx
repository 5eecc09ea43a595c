import type { ReactElement } from "react";
import { shownMetric } from "../../evaluate/metric-kinds.ts";
import type { Trial } from "../../study/compare/trial.ts";
import { formatPercent, formatScore, metricName, NO_FIGURE } from "../../study/wording.ts";
import { formatCount } from "../../tree/format.ts";
import { type FigureColumn, FigureTable } from "../../views/FigureTable.tsx";

/** The edited tree's figures over those of the tree that it started from. */
export function Scores({ edited, original }: { edited: Trial; original?: Trial }): ReactElement {
  const metric = shownMetric(edited.metric, edited.tree.target);
  // A test file's rates have a table of their own.
  const hasRates = edited.recall !== undefined && !edited.rates;
  const column = (title: string, figure: (trial: Trial) => string): FigureColumn<[string, Trial?]> => ({
    title,
    cell: ([, trial]) => (trial ? figure(trial) : NO_FIGURE),
  });
  return (
    <FigureTable<[string, Trial?]>
      lines={Object.entries({ Edited: edited, Original: original })}
      columns={[
        { title: "", cell: ([name]) => name },
        edited.testScore !== null &&
          column(
            `${edited.testFile === undefined ? "Test" : "Test-file"} ${metricName(metric)}`,
            ({ testScore }) => formatScore(testScore ?? Number.NaN, metric),
          ),
        column("In training", ({ trainScore }) => formatScore(trainScore, metric)),
        hasRates && column("Recall", ({ recall }) => formatPercent(recall)),
        hasRates && column("Precision", ({ precision }) => formatPercent(precision)),
        column("Leaves", ({ leaves }) => formatCount(leaves)),
      ]}
    />
  );
}
