import type { ReactElement } from "react";
import { measureOf } from "../../evaluate/score.ts";
import type { Trial } from "../../study/compare/trial.ts";
import { formatPercent, formatScore, metricName, NO_FIGURE } from "../../study/wording.ts";
import { formatCount } from "../../tree/format.ts";

/** The edited tree's figures over those of the tree that it started from. */
export function Scores({ edited, original }: { edited: Trial; original?: Trial }): ReactElement {
  const metric = measureOf(edited.metric, edited.tree.target);
  const hasRates = edited.recall !== undefined;
  const figures: [string, ((trial: Trial) => string) | false][] = [
    [
      `Test ${metricName(metric)}`,
      edited.testScore !== null && ((trial) => formatScore(trial.testScore ?? Number.NaN, metric)),
    ],
    ["In training", (trial) => formatScore(trial.trainScore, metric)],
    ["Recall", hasRates && ((trial) => formatPercent(trial.recall ?? Number.NaN))],
    ["Precision", hasRates && ((trial) => formatPercent(trial.precision ?? Number.NaN))],
    ["Leaves", (trial) => formatCount(trial.leaves)],
  ];
  return (
    <table>
      <thead>
        <tr>
          <td />
          {figures.map(
            ([title, figure]) =>
              figure && (
                <th key={title} scope="col">
                  {title}
                </th>
              ),
          )}
        </tr>
      </thead>
      <tbody>
        {Object.entries({ Edited: edited, Original: original }).map(([name, trial]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {figures.map(
              ([title, figure]) => figure && <td key={title}>{trial ? figure(trial) : NO_FIGURE}</td>,
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
