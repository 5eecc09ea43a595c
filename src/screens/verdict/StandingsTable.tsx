import { extent } from "d3-array";
import type { ReactElement, ReactNode } from "react";
import type { Interval } from "../../evaluate/intervals.ts";
import { isRmse, type ShownMetric, scoreSign } from "../../evaluate/score.ts";
import type { Optimum } from "../../study/compare/jobs.ts";
import type { Standing } from "../../study/compare/standings.ts";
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
import { IntervalMark } from "../../views/charts/IntervalMark.tsx";
import { type FigureColumn, FigureTable } from "../../views/FigureTable.tsx";
import { formatDuration } from "../../views/trial-figures.ts";
import type { Answer } from "../use-answer.ts";

interface StandingsTableProps {
  metric: ShownMetric;
  standings: Standing[];
  /** Whether the figures come from folds, which can be tested. */
  isTested: boolean;
  showsHeldOut: boolean;
  optimum?: Answer<Optimum>;
}

export function StandingsTable({
  metric,
  standings,
  isTested,
  showsHeldOut,
  optimum,
}: StandingsTableProps): ReactElement {
  const score = (value = Number.NaN): string => formatScore(value, metric);
  const ratio = (value = Number.NaN): string =>
    Number.isNaN(value) ? NO_FIGURE : value.toFixed(3).replace(/^-(0\.0+)$/, "$1");
  const range = rangeOf(standings);
  const guide = standings.find(({ isLeader }) => isLeader)?.card.score;
  const isClasses = !isRmse(metric);

  const columns: (FigureColumn<Standing> | false | undefined)[] = [
    { title: "Learner", cell: ({ label }) => label },
    { title: scoreName(metric), className: "standings-score", cell: ({ card }) => score(card.score) },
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
    isClasses && { title: "Recall", cell: ({ card }) => formatPercent(card.recall) },
    isClasses && { title: "Precision", cell: ({ card }) => formatPercent(card.precision) },
    isClasses && { title: "Specificity", cell: ({ card }) => formatPercent(card.specificity) },
    metric === "accuracy" && {
      title: "Balanced accuracy",
      cell: ({ card }) => formatPercent(card.balancedAccuracy),
    },
    isClasses &&
      metric !== "accuracy" && { title: "Accuracy", cell: ({ card }) => formatPercent(card.accuracy) },
    isClasses && { title: "F1", cell: ({ card }) => ratio(card.f1) },
    isClasses && { title: "AUC", cell: ({ card }) => ratio(card.auc) },
    !isClasses && { title: "MAE", cell: ({ card }) => score(card.mae) },
    !isClasses && { title: "R²", cell: ({ card }) => ratio(card.rSquared) },
    showsHeldOut && {
      title: isClasses ? "Held out" : "Held-out RMSE",
      cell: ({ heldOutScore }) => score(heldOutScore),
    },
    { title: "Leaves", cell: ({ trial }) => formatCount(trial?.leaves ?? 1) },
    { title: "Time", cell: ({ trial, isOwn }) => (trial && !isOwn ? formatDuration(trial.ms) : NO_FIGURE) },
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
      attributesOf={({ trial }) => ({ "data-baseline": !trial })}
    />
  );
}

/** Spans the learners alone: a baseline far below would squeeze them into one spot. */
function rangeOf(standings: Standing[]): Interval {
  const reached = standings
    .filter(({ trial }) => trial)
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
