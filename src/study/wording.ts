import type { Contrast } from "../evaluate/contrasts.ts";
import type { Interval } from "../evaluate/intervals.ts";
import { isShare, type ShownMetric } from "../evaluate/metric-kinds.ts";
import { quoted } from "../table/wording.ts";
import { countOf, formatCount, formatNumber, formatShare, formatSpan, weightedBy } from "../tree/format.ts";
import type { FoldPlan } from "./compare/plan.ts";
import type { ClassShare } from "./problem/goal.ts";

export const NO_FIGURE = "–";

const METRIC_WORDS: Record<ShownMetric, { name: string; baseline: string }> = {
  accuracy: { name: "accuracy", baseline: "always guessing the commonest class" },
  balancedAccuracy: { name: "balanced accuracy", baseline: "always guessing one class" },
  cost: { name: "cost per row", baseline: "always guessing the cheapest class" },
  auc: { name: "AUC", baseline: "putting the rows in random order" },
  recallAtShare: { name: "recall at the top of the list", baseline: "flagging rows at random" },
  specificityAtRecall: { name: "specificity at the goal's recall", baseline: "flagging every row" },
  rmse: { name: "RMSE", baseline: "always guessing the mean" },
  clockRmse: { name: "RMSE", baseline: "always guessing the mean" },
  timeRmse: { name: "RMSE", baseline: "always guessing the mean" },
};

/** As it is written inside a sentence. */
export function metricName(metric: ShownMetric): string {
  return METRIC_WORDS[metric].name;
}

/** As it is written in a heading. */
export function scoreName(metric: ShownMetric): string {
  return metricName(metric).replace(/^./, (first) => first.toUpperCase());
}

/** In one unit of the losses that are times. */
const MILLISECONDS: Partial<Record<ShownMetric, number>> = { timeRmse: 1, clockRmse: 1000 };

export function formatLoss(loss: number, metric: ShownMetric, digits: number): string {
  const unit = MILLISECONDS[metric];
  return unit ? formatSpan(unit * loss, digits) : formatNumber(loss, digits);
}

export function formatScore(score: number, metric: ShownMetric): string {
  if (Number.isNaN(score)) return NO_FIGURE;
  if (isShare(metric)) return formatShare(score, 1);
  if (metric in MILLISECONDS) return formatLoss(score, metric, 3);
  // Keeping the last zeros lines a column of figures up.
  return score >= 0.001 && score < 1000 ? score.toPrecision(4) : formatNumber(score);
}

/** A difference between two scores: percentage points, or the loss's own units. */
export function formatLead(lead: number, metric: ShownMetric): string {
  const size = isShare(metric) ? (100 * Math.abs(lead)).toFixed(1) : formatLoss(Math.abs(lead), metric, 2);
  return Number.parseFloat(size) === 0 ? size : `${lead > 0 ? "+" : "−"}${size}`;
}

export function formatP(p: number): string {
  if (p < 0.001) return "p < 0.001";
  return `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;
}

export function describeBaseline(metric: ShownMetric): string {
  return METRIC_WORDS[metric].baseline;
}

/** "5 × 5-fold cross-validation on 344 rows". */
export function describePlan({ rows, tableRows, folds, repeats, mayStop, by, weight }: FoldPlan): string {
  const scheme = `${mayStop ? "up to " : ""}${repeats > 1 ? `${repeats} × ` : ""}${folds}-fold cross-validation`;
  const size =
    rows < tableRows
      ? `a sample of ${formatCount(rows)} of the ${countOf(tableRows, "row")}`
      : countOf(rows, "row");
  const order = by ? `, ${by.kind === "time" ? "in order of" : "grouped by"} ${by.column}` : "";
  return `${scheme} on ${size}${order}${weightedBy(weight)}`;
}

export function listOf(names: string[], type: Intl.ListFormatType = "conjunction"): string {
  return new Intl.ListFormat("en-GB", { type }).format(names);
}

/** A list that stays readable in a headline. The default learners are always named in full. */
export function shortListOf(names: string[], type?: Intl.ListFormatType): string {
  return listOf(names.length > 6 ? [...names.slice(0, 2), `${names.length - 2} others`] : names, type);
}

export function scoresTheSame({ lead, error }: Contrast): boolean {
  return lead === 0 && error === 0;
}

/** How one learner stands against another, in a word or two. */
export function describeContrast(contrast: Contrast): string {
  if (scoresTheSame(contrast)) return "Scores the same";
  const side = contrast.lead > 0 ? "ahead" : "behind";
  if (contrast.isSignificant) return `Really ${side}`;
  return contrast.isBorderline ? `Borderline ${side}` : "Could be chance";
}

export function formatInterval({ low, high }: Interval, metric: ShownMetric): string {
  return `${formatScore(low, metric)} – ${formatScore(high, metric)}`;
}

/** A share that may be unknown, such as a recall. */
export function formatPercent(share = Number.NaN): string {
  return formatScore(share, "accuracy");
}

export function describeRareClass({ label, share }: ClassShare, weight?: string): string {
  return `Only ${formatShare(share, 1)} of the ${weight === undefined ? "rows are" : "weight is"} ${quoted(label)}`;
}

export const OWN_TREES_NOTE =
  "Trees marked edited or dropped are your own. They cannot be refitted on folds, and may have been shaped with the test rows in view, so their scores may flatter them and they take no part in the verdict.";
