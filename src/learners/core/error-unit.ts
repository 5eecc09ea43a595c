// What one error is worth. Fit weights have a mean of 1, so at high costs the cheap rows together can weigh less than
// one mean row, and any price in mean rows would be more than a single leaf gets wrong. These keep prices in scale.
import { remembered } from "../../core/remembered.ts";
import type { ClassTarget, Target } from "../../table/dataset.ts";
import { fitWeights } from "./weights.ts";

interface ClassTotal {
  rows: number;
  weight: number;
  /** The mean row's weight, or twice that of the class's own rows if less. Balancing two classes leaves it at 1. */
  unit: number;
}

/** Undefined where all rows weigh alike. */
const classTotals = remembered((target: ClassTarget): ClassTotal[] | undefined => {
  const weights = fitWeights(target);
  if (!weights) return undefined;
  const totals = target.classes.map(() => ({ rows: 0, weight: 0 }));
  for (let row = 0; row < weights.length; row++) {
    totals[target.labels[row]].rows++;
    totals[target.labels[row]].weight += weights[row];
  }
  return totals.map(({ rows, weight }) => ({
    rows,
    weight,
    unit: rows ? Math.min(1, (2 * weight) / rows) : 1,
  }));
});

/** The fit weight that a penalty on a tree's size counts as one error: 1, unless some class is light. */
export function errorUnit(target: Target): number {
  const totals = target.task === "classification" ? classTotals(target) : undefined;
  return Math.min(1, ...(totals ?? []).map(({ unit }) => unit));
}

/** Whether a single leaf gets so little of the weight wrong that Gini's gains, which go by its square, are lost in rounding. */
export function isLopsided(target: ClassTarget): boolean {
  const weights = classTotals(target)?.map(({ weight }) => weight) ?? [];
  return Math.max(...weights) > (1 - 2 ** -17) * target.labels.length;
}

/**
 * The fit weight that a test of significance counts as one row, at a node that predicts one class and gets mostly
 * another wrong. The fewer the rows of the first, the longer the runs of the other that chance alone leaves pure.
 */
export function evidenceUnit(target: ClassTarget, predicted: number, other: number): number {
  const totals = classTotals(target);
  if (!totals) return 1;
  const { weight, unit } = totals[other];
  return Math.min(1, Math.max(unit, weight * Math.min(1 / 20, 4 / totals[predicted].rows)));
}

/**
 * The share of its weight that a held-out row costs when it is taken for another class. The row nearest to a true
 * boundary often falls across it once held out, and at a high cost that one miss would rule out every split. So it costs
 * at most an eighth of what a single leaf of its class loses on the other, and missing them all at least twice that loss.
 */
export function heldOutShare(target: ClassTarget, label: number, predicted: number): number {
  const totals = classTotals(target);
  if (!totals) return 1;
  const [own, other] = [totals[label], totals[predicted]];
  const most = Math.max(other.unit, other.weight * Math.max(1 / 8, 2 / own.rows));
  return Math.min(1, (most * own.rows) / own.weight);
}
