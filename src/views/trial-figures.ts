import { isShare } from "../evaluate/score.ts";
import type { Trial } from "../study/compare/trial.ts";
import { metricName } from "../study/wording.ts";
import { formatSpread } from "../tree/amounts.ts";
import { countOf, formatCount, formatShare } from "../tree/format.ts";
import { mergedLeafCount } from "../tree/simplify.ts";
import { EDITED } from "../tree/tree.ts";
import type { TreeCardProps } from "./TreeCard.tsx";

/** A trial as a card words it. The held-out score leads. What a saved tree lacks is NaN, and is left out. */
export function figuresOf(
  trial: Trial,
  mergeLeaves = false,
): { score: TreeCardProps["score"]; facts: string[] } {
  const { tree, metric, trainScore, testScore, recall, precision, leaves, ms, optimal } = trial;
  const format = (score: number): string =>
    isShare(metric) ? formatShare(score, 1) : formatSpread(tree, score, 4);
  const score = testScore ?? trainScore;
  // A saved tree was not fitted here, so the rows that are not held out are not its training rows.
  const isSaved = Number.isNaN(ms) && tree.learner !== EDITED;
  const drawn = mergeLeaves ? mergedLeafCount(tree) : leaves;
  // Someone who asked for a recall wants first to see whether it was reached.
  const isAboutRecall = metric === "specificityAtRecall";
  const hasRates = recall !== undefined && !Number.isNaN(recall);
  const facts = [
    hasRates && !isAboutRecall && `catches ${formatShare(recall)}`,
    precision !== undefined && !Number.isNaN(precision) && `${formatShare(precision)} of alarms right`,
    testScore !== null &&
      !hasRates &&
      `${format(trainScore)} ${isSaved ? "on the other rows" : "in training"}`,
    countOf(drawn, "leaf", "leaves") + (drawn < leaves ? `, merged from ${formatCount(leaves)}` : ""),
    !Number.isNaN(ms) && formatDuration(ms),
    optimal !== undefined && (optimal ? "proved optimal on the training rows" : "not proved optimal"),
  ].filter((fact) => fact !== false);
  if (Number.isNaN(score)) return { score: undefined, facts };
  const [value, name] = isAboutRecall && hasRates ? [recall, "recall"] : [score, metricName(metric)];
  const onAllRows = isSaved ? `${name} on this table` : `training ${name}`;
  return { score: { value: format(value), label: testScore === null ? onAllRows : `test ${name}` }, facts };
}

export function formatDuration(ms: number): string {
  if (ms < 1) return "< 1 ms";
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${formatCount(ms / 1000)} s`;
}
