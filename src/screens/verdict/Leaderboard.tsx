import { type ReactElement, useMemo, useState } from "react";
import { isRanking, isShare, type ShownMetric } from "../../evaluate/metric-kinds.ts";
import { BLANK_SCORECARD } from "../../evaluate/scorecard.ts";
import type { Findings } from "../../study/compare/compare.ts";
import type { ViewProps } from "../../study/compare/comparison.ts";
import type { Optimum } from "../../study/compare/jobs.ts";
import { exactCandidate, optimumOf } from "../../study/compare/optimum.ts";
import { type Outcome, type Standing, withOwnTrees } from "../../study/compare/standings.ts";
import type { Study } from "../../study/problem/problem.ts";
import { sideTitle } from "../../study/sides.ts";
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
import { Note } from "../../ui/Note.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { Matrix, type MatrixCell } from "../../views/charts/Matrix.tsx";
import { hasReference } from "../../workspace/comparing.ts";
import { Failure, Intro, Scroller } from "../parts.tsx";
import { useWorkspace } from "../shell.ts";
import { TestRates } from "../TestRates.tsx";
import { useAnswer } from "../use-answer.ts";
import { FOREST, StandingsTable } from "./StandingsTable.tsx";

type Basis = "folds" | "held-out";

/** Starts from the held-out rows, and moves to cross-validation as soon as that has an interval to show. */
export function Leaderboard({ study, candidates, trees }: ViewProps): ReactElement | null {
  const { metric, testRows } = study;
  const findings = useWorkspace((state) => state.findings);
  const hasForest = useWorkspace(hasReference) && findings?.error === undefined;
  const [isWhole, setWhole] = useState(false);
  const exact = isWhole ? exactCandidate(candidates) : undefined;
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
  const lines = basis === "folds" ? standings : heldOut;
  return (
    <>
      <Intro
        title="How well each learner does on rows it has not seen"
        note={basis === "folds" ? describeFolds(findings) : describeTestRows(study)}
      >
        <Select<Basis>
          label="Scored by"
          value={basis}
          onChange={setChosen}
          options={[
            { value: "folds", label: "Cross-validation" },
            {
              value: "held-out",
              label: study.testFile === undefined ? "Held-out rows" : "Test file",
              disabled: testRows === 0,
            },
          ]}
        />
        <Switch label="More columns" checked={isWhole} onChange={setWhole} />
      </Intro>
      <Scroller label="Leaderboard">
        <StandingsTable
          study={study}
          standings={hasForest ? lines.toSpliced(-1, 0, forestLine(findings, basis)) : lines}
          isTested={basis === "folds"}
          testTitle={basis === "folds" && testRows > 0 ? sideTitle(study) : undefined}
          optimum={exact && optimum}
          isWhole={isWhole}
        />
      </Scroller>
      <Failure error={findings.error ?? optimum.error} />
      {findings.failures.map(({ label, error }) => (
        <Failure key={label} error={`${label} failed on a fold. ${error}`} />
      ))}
      <Note className="note footnote">
        The baseline is {describeBaseline(metric)}. Leaves are those of the trees above.
        {hasForest && " The forest is 100 trees of full depth, which nobody could read."}
        {(isWhole || isRanking(metric)) && describeColumns(study)}
        {optimum.data && <span title={optimum.data.searched}> {describeOptimum(optimum.data, metric)}</span>}
      </Note>
      {findings.outcome && basis === "folds" && <PairTable outcome={findings.outcome} metric={metric} />}
      <TestRates study={study} trees={trees} />
    </>
  );
}

/** It is there before its figures are, so that the table holds still. */
function forestLine({ reference }: Findings, basis: Basis): Standing {
  const { mean = Number.NaN, interval, heldOutScore = Number.NaN } = reference ?? {};
  const card = { ...BLANK_SCORECARD, score: basis === "folds" ? mean : heldOutScore };
  const line = { id: FOREST, label: "Forest", card, scores: [], folds: [], heldOutScore };
  return basis === "folds" ? { ...line, interval } : line;
}

function describeColumns({ metric, positive }: Study): string {
  if (positive === undefined) return "";
  const name = quoted(positive);
  if (metric === "specificityAtRecall")
    return ` The figures are for ${name}. The score is a rule's real specificity, marked down in proportion where it misses more than the goal allows.`;
  if (metric === "recallAtShare")
    return ` Recall and precision are for ${name}, with whole leaves flagged. The score is what a list of exactly that share of the rows catches.`;
  if (metric === "auc")
    return ` AUC is the chance that a row of ${name} ranks above any other. Leaves with more than the overall risk are flagged.`;
  return ` Recall, precision and specificity are for ${name}; F1 and AUC are means over the classes.`;
}

function describeTestRows({ testFile, testRows, problem: { weight } }: Study): string {
  return testFile === undefined
    ? `On the ${countOf(testRows, "held-out row")}${weightedBy(weight)}. Another draw of rows would give other figures.`
    : `On all ${countOf(testRows, "row")} of ${testFile}${weightedBy(weight)}.`;
}

function describeFolds({ plan, done, total }: Findings): string {
  if (!plan) return "Cross-validation has not started.";
  const soFar = done < total ? ` So far, ${done} of ${total} folds.` : "";
  return `Means of ${describePlan(plan)}, with the same folds for every learner.${soFar}`;
}

function describeOptimum({ score, proved }: Optimum, metric: ShownMetric): string {
  if (!proved)
    return "The best tree of this depth was not proved within the work budget, so there is no gap to show.";
  return `The gap is how far a tree's training ${metricName(metric)} is from ${formatScore(score, metric)}, the best that two-way splits on single features can reach at this depth and size, with no penalty for a leaf.`;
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
      <p className="note">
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
