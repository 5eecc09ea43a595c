import type { ReactElement } from "react";
import { isShare, type Measure } from "../../evaluate/score.ts";
import type { Outcome } from "../../study/compare/standings.ts";
import { formatLead, formatP, metricName } from "../../study/wording.ts";
import { Matrix, type MatrixCell } from "../../views/charts/Matrix.tsx";
import { Scroller } from "../parts.tsx";

export function PairTable({
  outcome: { tested, contrasts },
  metric,
}: {
  outcome: Outcome;
  metric: Measure;
}): ReactElement {
  const names = tested.map(({ label }) => ({ label }));
  const cells = contrasts.map((line, row) =>
    line.map(({ lead, p, isSignificant }, column): MatrixCell | null =>
      row === column
        ? null
        : {
            text: `${formatLead(lead, metric)}${isSignificant ? "*" : ""}`,
            strength: isSignificant ? 0.6 : 0,
            tone: lead > 0 ? "good" : "bad",
            description: `${names[row].label} against ${names[column].label}: ${formatP(p)}`,
          },
    ),
  );
  return (
    <details className="analysis-details">
      <summary>Every pair, and how it was tested</summary>
      <p className="analysis-note">
        How much better each row's learner is than each column's, in {isShare(metric) && "points of "}
        {metricName(metric)}. A star marks a real difference: p &lt; 0.05 in a paired t-test over the folds,
        corrected for their shared rows (Nadeau and Bengio) and, between learners, for testing every pair
        (Holm). No star means that these rows cannot tell, not that the two are equal.
      </p>
      <Scroller label="Every pair">
        <Matrix label="Lead of each learner over each other" rows={names} columns={names} cells={cells} />
      </Scroller>
    </details>
  );
}
