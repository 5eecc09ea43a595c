import { isRanking, isShare } from "../evaluate/metric-kinds.ts";
import type { Trial } from "../study/compare/trial.ts";
import { sideName } from "../study/sides.ts";
import { metricName } from "../study/wording.ts";
import { formatSpread } from "../tree/amounts.ts";
import { countOf, formatCount, formatShare } from "../tree/format.ts";
import { mergedLeafCount } from "../tree/simplify.ts";
import { EDITED } from "../tree/tree.ts";
import type { TreeCardProps } from "./TreeCard.tsx";

const FLAGS: Record<number, string> = { 0: "flags no row", 1: "flags every row" };

/** A trial as a card words it. The held-out score leads. What a saved tree lacks is NaN, and is left out. */
export function figuresOf(
  trial: Trial,
  mergeLeaves = false,
): { score: TreeCardProps["score"]; facts: string[] } {
  const { tree, metric, trainScore, testScore, leaves, ms, optimal } = trial;
  const {
    recall = Number.NaN,
    precision = Number.NaN,
    specificity = Number.NaN,
    flagged = Number.NaN,
  } = trial;
  const format = (score: number): string =>
    isShare(metric) ? formatShare(score, 1) : formatSpread(tree, score, 4);
  const ifKnown = (share: number, word: (text: string) => string): string | false =>
    !Number.isNaN(share) && word(formatShare(share));
  // A saved tree was not fitted here, so the rows that are not held out are not its training rows.
  const isSaved = Number.isNaN(ms) && tree.learner !== EDITED;
  const drawn = mergeLeaves ? mergedLeafCount(tree) : leaves;
  // Someone who asked for a recall or a share wants first to see what the rule really catches.
  const leadsWithRecall = metric === "specificityAtRecall" || metric === "recallAtShare";
  const facts = [
    !leadsWithRecall && ifKnown(recall, (share) => `catches ${share}`),
    metric === "specificityAtRecall" && ifKnown(specificity, (share) => `specificity ${share}`),
    isRanking(metric) && ifKnown(flagged, (share) => FLAGS[flagged] ?? `flags ${share} of rows`),
    !isRanking(metric) && ifKnown(precision, (share) => `${share} of alarms right`),
    testScore !== null &&
      Number.isNaN(recall) &&
      `${format(trainScore)} ${isSaved ? "on the other rows" : "in training"}`,
    countOf(drawn, "leaf", "leaves") + (drawn < leaves ? `, merged from ${formatCount(leaves)}` : ""),
    !Number.isNaN(ms) && formatDuration(ms),
    // A proof is about errors, and says nothing of a ranking.
    optimal !== undefined &&
      !isRanking(metric) &&
      (optimal ? `proved optimal for ${trial.optimalFor}` : "not proved optimal"),
  ].filter((fact) => fact !== false);
  const [value, name] = leadsWithRecall ? [recall, "recall"] : [testScore ?? trainScore, metricName(metric)];
  if (Number.isNaN(isRanking(metric) ? recall : value)) return { score: undefined, facts };
  const onAllRows = isSaved ? `${name} on this table` : `training ${name}`;
  const onTestRows = `${trial.testFile === undefined ? "test" : sideName(trial)} ${name}`;
  return { score: { value: format(value), label: testScore === null ? onAllRows : onTestRows }, facts };
}

export function formatDuration(ms: number): string {
  if (ms < 1) return "< 1 ms";
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${formatCount(ms / 1000)} s`;
}
