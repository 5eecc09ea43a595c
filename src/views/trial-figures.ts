import { isShare } from "../evaluate/score.ts";
import type { Trial } from "../study/trial.ts";
import { metricName } from "../study/wording.ts";
import { countOf, formatCount, formatNumber, formatShare } from "../tree/format.ts";
import type { TreeCardProps } from "./TreeCard.tsx";

/** A trial as a card words it. The held-out score leads. What a saved tree lacks is NaN, and is left out. */
export function figuresOf(trial: Trial): { score: TreeCardProps["score"]; facts: string[] } {
  const { metric, trainScore, testScore, recall, precision, leaves, ms, optimal } = trial;
  const format = (score: number): string => (isShare(metric) ? formatShare(score, 1) : formatNumber(score));
  const [side, score] = testScore === null ? ["training", trainScore] : ["test", testScore];
  // Someone who asked for a recall wants first to see whether it was reached.
  const isAboutRecall = metric === "specificityAtRecall";
  const hasRates = recall !== undefined && !Number.isNaN(recall);
  const facts = [
    hasRates && !isAboutRecall && `catches ${formatShare(recall)}`,
    precision !== undefined && !Number.isNaN(precision) && `${formatShare(precision)} of alarms right`,
    testScore !== null && !hasRates && `${format(trainScore)} in training`,
    countOf(leaves, "leaf", "leaves"),
    !Number.isNaN(ms) && formatDuration(ms),
    optimal !== undefined && (optimal ? "proved optimal on the training rows" : "not proved optimal"),
  ].filter((fact) => fact !== false);
  if (Number.isNaN(score)) return { score: undefined, facts };
  const [value, name] = isAboutRecall && hasRates ? [recall, "recall"] : [score, metricName(metric)];
  return { score: { value: format(value), label: `${side} ${name}` }, facts };
}

export function formatDuration(ms: number): string {
  if (ms < 1) return "< 1 ms";
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${formatCount(ms / 1000)} s`;
}
