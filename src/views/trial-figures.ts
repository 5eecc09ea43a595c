import { isRanking, isShare } from "../evaluate/metric-kinds.ts";
import type { Trial } from "../study/compare/trial.ts";
import { sideName } from "../study/sides.ts";
import { metricName } from "../study/wording.ts";
import { formatSpread } from "../tree/amounts.ts";
import { countOf, formatCount, formatShare } from "../tree/format.ts";
import { mergedLeafCount } from "../tree/simplify.ts";
import type { Tree } from "../tree/tree.ts";
import { EDITED } from "../tree/tree.ts";
import type { TreeCardProps } from "./TreeCard.tsx";

/** A trial as a card words it. The held-out score leads, unless the verdict has given a `lead`. What a saved tree lacks is NaN, and is left out. */
export function figuresOf(
  trial: Trial,
  mergeLeaves = false,
  lead?: TreeCardProps["score"],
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
    isRanking(metric) && ifKnown(flagged, (share) => `flags ${share} of rows`),
    !isRanking(metric) && ifKnown(precision, (share) => `${share} of alarms right`),
    !lead &&
      testScore !== null &&
      Number.isNaN(recall) &&
      `${format(trainScore)} ${isSaved ? "on the other rows" : "in training"}`,
    countOf(drawn, "leaf", "leaves") + (drawn < leaves ? `, merged from ${formatCount(leaves)}` : ""),
    // A proof is about errors, and says nothing of a ranking.
    optimal !== undefined &&
      !isRanking(metric) &&
      (optimal ? `proved optimal for ${trial.optimalFor}` : "not proved optimal"),
  ].filter((fact) => fact !== false);
  const [value, name] = leadsWithRecall ? [recall, "recall"] : [testScore ?? trainScore, metricName(metric)];
  if (Number.isNaN(isRanking(metric) ? recall : value)) return { score: lead, facts };
  const onAllRows = isSaved ? `${name} on this table` : `training ${name}`;
  const onTestRows = `${trial.testFile === undefined ? "test" : sideName(trial)} ${name}`;
  const score = { value: format(value), label: testScore === null ? onAllRows : onTestRows };
  return lead ? { score: lead, facts: [`${score.value} ${score.label}`, ...facts] } : { score, facts };
}

/** For a tree that gives every row the same answer: that it does, and for a lone leaf, why. */
export function whyOneAnswer(tree: Tree): string | undefined {
  const { nodes, options, learner, positive } = tree;
  const answers = new Set(
    nodes.flatMap(({ split, linear, prediction }) => (split ? [] : linear ? [0, 1] : prediction)),
  );
  if (answers.size > 1) return undefined;
  const flags = positive === undefined ? "" : `It flags ${answers.has(positive) ? "every" : "no"} row.`;
  if (nodes.length > 1) return flags || "Every leaf gives the same answer.";
  let why = "no split gains enough to be worth another leaf";
  if (learner === EDITED) why = "it was pruned by hand";
  else if (options.maxDepth === 0 || options.maxLeaves === 1) why = "the limits allow no split";
  else if (2 * Number(options.minLeaf) > nodes[0].rows)
    why = `no split leaves ${options.minLeaf} rows on each side`;
  return `One leaf, since ${why}. ${flags}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1) return "< 1 ms";
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${formatCount(ms / 1000)} s`;
}
