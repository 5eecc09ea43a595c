import { extent } from "d3-array";
import type { ReactElement, ReactNode } from "react";
import type { Interval } from "../../evaluate/intervals.ts";
import { isRmse, scoreSign } from "../../evaluate/metric-kinds.ts";
import type { Scorecard } from "../../evaluate/scorecard.ts";
import type { Optimum } from "../../study/compare/jobs.ts";
import type { Standing } from "../../study/compare/standings.ts";
import type { Study } from "../../study/problem/problem.ts";
import {
  describeContrast,
  formatInterval,
  formatLead,
  formatP,
  formatPercent,
  formatScore,
  NO_FIGURE,
  scoreName,
  scoresTheSame,
} from "../../study/wording.ts";
import { formatCount } from "../../tree/format.ts";
import { formatGoal } from "../../tree/rates.ts";
import { IntervalMark } from "../../views/charts/IntervalMark.tsx";
import { type FigureColumn, FigureTable } from "../../views/FigureTable.tsx";
import { formatDuration } from "../../views/trial-figures.ts";
import type { Answer } from "../use-answer.ts";

type Column = FigureColumn<Standing> | false | undefined;

interface StandingsTableProps {
  study: Study;
  standings: Standing[];
  /** Whether the figures come from folds, which can be tested. */
  isTested: boolean;
  /** Heads a column for the score on the test rows. */
  testTitle?: string;
  optimum?: Answer<Optimum>;
  /** Whether the figures that the verdict does not rest on are shown too. */
  isWhole: boolean;
}

/** The id of the forest's line. */
export const FOREST = "forest";

export function StandingsTable({
  study,
  standings,
  isTested,
  testTitle,
  optimum,
  isWhole,
}: StandingsTableProps): ReactElement {
  const { metric } = study;
  const score = (value = Number.NaN): string => formatScore(value, metric);
  const ratio = (value = Number.NaN): string =>
    Number.isNaN(value) ? NO_FIGURE : value.toFixed(3).replace(/^-(0\.0+)$/, "$1");
  const range = rangeOf(standings);
  const guide = standings.find(({ isLeader }) => isLeader)?.card.score;

  const percent = (title: string, figure: keyof Scorecard): Column => ({
    title,
    cell: ({ card }) => formatPercent(card[figure]),
  });
  const [recall, precision] = [percent("Recall", "recall"), percent("Precision", "precision")];
  const [specificity, flagged] = [percent("Specificity", "specificity"), percent("Flagged", "flagged")];
  const auc: Column = { title: "AUC", cell: ({ card }) => ratio(card.auc) };
  const scoreColumns: Column[] = [
    { title: scoreTitle(study), className: "standings-score", cell: ({ card }) => score(card.score) },
    {
      title: standings.some(({ interval }) => interval) ? "95% interval" : "On one scale",
      className: "standings-interval",
      cell: ({ card, interval, isLeader }) =>
        !Number.isNaN(card.score) && (
          <div>
            <span>{interval && formatInterval(interval, metric)}</span>
            <IntervalMark
              value={card.score}
              interval={interval}
              range={range}
              guide={guide}
              emphasis={isLeader}
            />
          </div>
        ),
    },
    isTested && {
      title: "Against the leader",
      className: "standings-test",
      cell: (standing) => <AgainstLeader {...standing} />,
    },
  ];

  function otherFigures(): Column[] {
    if (metric === "specificityAtRecall") return [specificity, flagged, precision, auc];
    if (metric === "recallAtShare") return [flagged, precision, auc];
    if (metric === "auc") return [recall, flagged, precision];
    if (isRmse(metric))
      return [
        { title: "MAE", cell: ({ card }) => score(card.mae) },
        { title: "R²", cell: ({ card }) => ratio(card.rSquared) },
      ];
    const other =
      metric === "accuracy"
        ? percent("Balanced accuracy", "balancedAccuracy")
        : percent("Accuracy", "accuracy");
    return [recall, precision, specificity, other, { title: "F1", cell: ({ card }) => ratio(card.f1) }, auc];
  }

  const columns: Column[] = [
    { title: "Learner", cell: ({ label }) => label },
    // Where a rule is asked for, what it really catches comes before the score that ranks it.
    (metric === "specificityAtRecall" || metric === "recallAtShare") && recall,
    ...scoreColumns,
    ...(isWhole ? otherFigures() : []),
    testTitle !== undefined && {
      title: isRmse(metric) ? `${testTitle.replace(" ", "-")} RMSE` : testTitle,
      cell: ({ heldOutScore }) => score(heldOutScore),
    },
    {
      title: "Leaves",
      cell: ({ id, trial }) => (id === FOREST ? NO_FIGURE : formatCount(trial?.leaves ?? 1)),
    },
    isWhole && {
      title: "Time",
      cell: ({ trial, isOwn }) => (trial && !isOwn ? formatDuration(trial.ms) : NO_FIGURE),
    },
    isWhole &&
      optimum && {
        title: "Gap to optimum",
        cell: ({ trial }) =>
          trial && optimum.data?.proved
            ? formatLead(scoreSign(metric) * (optimum.data.score - trial.trainScore), metric)
            : NO_FIGURE,
      },
  ];
  return (
    <FigureTable
      className="table analysis-table standings"
      lines={standings}
      columns={columns}
      attributesOf={({ id, trial }) => ({
        "data-baseline": !trial && id !== FOREST,
        "data-reference": id === FOREST,
      })}
    />
  );
}

function scoreTitle({ metric, problem: { flagShare } }: Study): string {
  if (flagShare !== undefined) return `Caught in top ${formatGoal(flagShare)}`;
  return metric === "specificityAtRecall" ? "Score" : scoreName(metric);
}

/** Spans the learners and the forest: a baseline far below would squeeze them into one spot. */
function rangeOf(standings: Standing[]): Interval {
  const reached = standings
    .filter(({ id, trial }) => trial || id === FOREST)
    .flatMap(({ card, interval }) => [card.score, interval?.low, interval?.high]);
  const [low = 0, high = 0] = extent(reached, (value) => value);
  return { low, high };
}

function AgainstLeader({ isLeader, isOwn, againstLeader: contrast }: Standing): ReactNode {
  if (isLeader) return <span className="copse-badge">Leader</span>;
  if (isOwn) return "Not ranked";
  if (!contrast) return NO_FIGURE;
  return (
    <>
      {describeContrast(contrast)} {!scoresTheSame(contrast) && <small>{formatP(contrast.p)}</small>}
    </>
  );
}
