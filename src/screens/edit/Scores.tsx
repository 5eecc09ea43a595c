import type { PropsWithChildren, ReactElement } from "react";
import { shownMetric } from "../../evaluate/metric-kinds.ts";
import type { Trial } from "../../study/compare/trial.ts";
import { formatPercent, formatScore, metricName, NO_FIGURE } from "../../study/wording.ts";
import { quoted } from "../../table/wording.ts";
import { formatCount } from "../../tree/format.ts";
import { Note } from "../../ui/Note.tsx";
import { type FigureColumn, FigureTable } from "../../views/FigureTable.tsx";
import { RatesTable } from "../../views/RatesTable.tsx";

/** The edited tree's figures over those of the tree that it started from. */
export function Scores({
  edited,
  original,
  children,
}: PropsWithChildren<{ edited: Trial; original?: Trial }>): ReactElement {
  const metric = shownMetric(edited.metric, edited.tree.target);
  // A test file's rates have a table of their own.
  const hasRates = edited.recall !== undefined && !edited.rates;
  const column = (title: string, figure: (trial: Trial) => string): FigureColumn<[string, Trial?]> => ({
    title,
    cell: ([, trial]) => (trial ? figure(trial) : NO_FIGURE),
  });
  const { rates, testScore } = edited;
  return (
    <section className="row editor-scores" aria-label="Scores">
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
      {rates && (
        <RatesTable
          lines={[
            { label: "Edited", rates },
            { label: "Original", rates: original?.rates },
          ]}
        />
      )}
      <div>
        {children}
        <Note className="copse-detail-note">
          {testScore === null
            ? "No rows are held out, so every edit is judged on the rows that it was made for."
            : "Editing while you watch the test score fits the test rows too, so that score will flatter this tree."}{" "}
          It takes no part in the verdict.
          {rates && ` The rates are for ${quoted(rates.positive)} in the test file, with 95% intervals.`}
        </Note>
      </div>
    </section>
  );
}
