import type { Contrast } from "../evaluate/contrasts.ts";
import type { Interval } from "../evaluate/intervals.ts";
import type { Task } from "../table/dataset.ts";
import { countOf, formatCount, formatNumber, formatShare } from "../tree/format.ts";
import type { Plan } from "./plan.ts";
import type { Side } from "./problem.ts";

export const NO_FIGURE = "–";

export const SIDE_NAMES: Record<Side, string> = { test: "held-out", train: "training" };

export function scoreName(task: Task): string {
  return task === "regression" ? "RMSE" : "Accuracy";
}

export function formatScore(score: number, task: Task): string {
  if (Number.isNaN(score)) return NO_FIGURE;
  if (task === "classification") return formatShare(score, 1);
  // Keeping the last zeros lines a column of figures up.
  return score >= 0.001 && score < 1000 ? score.toPrecision(4) : formatNumber(score);
}

/** A difference between two scores: percentage points, or the target's units. */
export function formatLead(lead: number, task: Task): string {
  const size = task === "regression" ? formatNumber(Math.abs(lead), 2) : (100 * Math.abs(lead)).toFixed(1);
  return Number(size) === 0 ? size : `${lead > 0 ? "+" : "−"}${size}`;
}

export function formatP(p: number): string {
  if (p < 0.001) return "p < 0.001";
  return `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;
}

export function describeBaseline(task: Task): string {
  return `always guessing the ${task === "regression" ? "mean" : "commonest class"}`;
}

/** "5 × 5-fold cross-validation on 344 rows". */
export function describePlan({ rows, tableRows, folds, repeats, by }: Plan): string {
  const scheme = `${repeats > 1 ? `${repeats} × ` : ""}${folds}-fold cross-validation`;
  const size =
    rows < tableRows
      ? `a sample of ${formatCount(rows)} of the ${countOf(tableRows, "row")}`
      : countOf(rows, "row");
  if (!by) return `${scheme} on ${size}`;
  return `${scheme} on ${size}, ${by.kind === "time" ? "in order of" : "grouped by"} ${by.column}`;
}

export function listOf(names: string[], type: Intl.ListFormatType = "conjunction"): string {
  return new Intl.ListFormat("en-GB", { type }).format(names);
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

export function formatInterval({ low, high }: Interval, task: Task): string {
  return `${formatScore(low, task)} – ${formatScore(high, task)}`;
}
