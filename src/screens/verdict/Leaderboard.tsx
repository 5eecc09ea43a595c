import { type ReactElement, useMemo, useState } from "react";
import { isShare, type ShownMetric } from "../../evaluate/score.ts";
import type { Findings } from "../../study/compare/compare.ts";
import type { ViewProps } from "../../study/compare/comparison.ts";
import type { Optimum } from "../../study/compare/jobs.ts";
import { exactCandidate, optimumOf } from "../../study/compare/optimum.ts";
import { type Outcome, withOwnTrees } from "../../study/compare/standings.ts";
import {
  describeBaseline,
  describePlan,
  formatLead,
  formatP,
  formatScore,
  metricName,
} from "../../study/wording.ts";
import { quoted } from "../../table/wording.ts";
import { countOf, weightedBy } from "../../tree/format.ts";
import { Select } from "../../ui/Select.tsx";
import { Matrix, type MatrixCell } from "../../views/charts/Matrix.tsx";
import { Failure, Intro, Scroller } from "../parts.tsx";
import { useWorkspace } from "../shell.ts";
import { useAnswer } from "../use-answer.ts";
import { StandingsTable } from "./StandingsTable.tsx";

type Basis = "folds" | "held-out";

/** Starts from the held-out rows, and moves to cross-validation as soon as that has an interval to show. */
export function Leaderboard({ study, candidates, trees }: ViewProps): ReactElement | null {
  const { metric, positive, testRows } = study;
  const findings = useWorkspace((state) => state.findings);
  const exact = exactCandidate(candidates);
  const optimum = useAnswer((run) => exact && optimumOf(run, exact), [exact]);
  const own = useMemo(() => trees.filter(({ isOwn }) => isOwn), [trees]);
  const { data: ownCards } = useAnswer(
    (run) =>
      own.length > 0 && testRows > 0
        ? run(
            "scoreHeldOut",
            own.map(({ tree }) => tree),
          )
        : undefined,
    [own, testRows],
  );
  const [chosen, setChosen] = useState<Basis>();
  if (!findings) return null;

  const { standings, heldOut } = withOwnTrees(findings, own, study, ownCards);
  const basis = testRows === 0 ? "folds" : (chosen ?? (findings.done > 1 ? "folds" : "held-out"));
  return (
    <>
      <Intro
        title="How well each learner does on rows it has not seen"
        note={
          basis === "folds"
            ? describeFolds(findings)
            : `On the ${countOf(testRows, "held-out row")}${weightedBy(study.problem.weight)}. Another draw of rows would give other figures.`
        }
      >
        <Select<Basis>
          label="Scored by"
          value={basis}
          onChange={setChosen}
          options={[
            { value: "folds", label: "Cross-validation" },
            { value: "held-out", label: "Held-out rows", disabled: testRows === 0 },
          ]}
        />
      </Intro>
      <Scroller label="Leaderboard">
        <StandingsTable
          metric={metric}
          standings={basis === "folds" ? standings : heldOut}
          isTested={basis === "folds"}
          showsHeldOut={basis === "folds" && testRows > 0}
          optimum={exact && optimum}
        />
      </Scroller>
      <Failure error={findings.error ?? optimum.error} />
      {findings.failures.map(({ label, error }) => (
        <Failure key={label} error={`${label} failed on a fold. ${error}`} />
      ))}
      <p className="analysis-note analysis-footnote">
        The baseline is {describeBaseline(metric)}. Leaves and time belong to the trees grown on the training
        rows.
        {positive !== undefined &&
          ` Recall, precision and specificity are for ${quoted(positive)}; F1 and AUC are means over the classes.`}
        {metric === "specificityAtRecall" &&
          " Trees are ranked by the specificity that is left once random alarms are added or dropped to reach the recall exactly."}
        {optimum.data && <span title={optimum.data.searched}> {describeOptimum(optimum.data, metric)}</span>}
      </p>
      {findings.outcome && basis === "folds" && <PairTable outcome={findings.outcome} metric={metric} />}
    </>
  );
}

function describeFolds({ plan, done, total }: Findings): string {
  if (!plan) return "Cross-validation has not started.";
  const soFar = done < total ? ` So far, ${done} of ${total} folds.` : "";
  return `Means of ${describePlan(plan)}, with the same folds for every learner.${soFar}`;
}

function describeOptimum({ score, proved }: Optimum, metric: ShownMetric): string {
  if (!proved)
    return "The best tree of this depth was not proved within the work budget, so there is no gap to show.";
  return `The gap is how far a tree's training ${metricName(metric)} is from ${formatScore(score, metric)}, the best that two-way splits on single features can reach at this depth.`;
}

function PairTable({
  outcome: { tested, contrasts },
  metric,
}: {
  outcome: Outcome;
  metric: ShownMetric;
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
