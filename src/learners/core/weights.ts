import { remembered } from "../../core/remembered.ts";
import { sum } from "../../core/sum.ts";
import { gather, type Target } from "../../table/dataset.ts";

/** A row much lighter than the mean would be lost in the rounding of the others' sum. */
export const LIGHTEST = 1e-9;

/**
 * What each row weighs in a fit: the user's weight times its class's cost. The mean is 1 (Ting 2002), so only ratios
 * matter, and a rule that counts rows keeps its scale. Undefined where all rows weigh alike, which is the fast path.
 */
export const fitWeights = remembered((target: Target): Float64Array | undefined => {
  let weights = target.weights?.slice();
  if (target.task === "classification" && target.costs) {
    const { labels, costs } = target;
    weights ??= new Float64Array(labels.length).fill(1);
    for (let row = 0; row < labels.length; row++) weights[row] *= costs[labels[row]];
  }
  if (!weights?.some((weight, _, all) => weight !== all[0])) return undefined;
  const mean = sum(weights) / weights.length;
  for (let row = 0; row < weights.length; row++) weights[row] = Math.max(weights[row] / mean, LIGHTEST);
  return weights;
});

/** The same for some rows, in their order. */
export function fitWeightsAt(target: Target, rows: Int32Array): Float64Array {
  const weights = fitWeights(target);
  return weights ? gather(weights, rows) : new Float64Array(rows.length).fill(1);
}

/**
 * Whether a fit is to order rows by their risk of label 1, the second of two classes. Errors cannot judge that, since
 * leaves that predict one class may differ in risk, so such a fit is pruned and tuned by the Brier score.
 */
export function isRanked(target: Target): boolean {
  return target.task === "classification" && target.goal?.ranks === true;
}
