import type { NumberTarget, Target } from "../../../table/dataset.ts";
import { unitNear } from "../../../tree/assemble.ts";
import type { NodeStats } from "../node.ts";
import { fitWeights, LIGHTEST } from "../weights.ts";
import { Criterion, offerCut, RELATIVE_TOLERANCE, type Sums, type Sweep } from "./criterion.ts";

/** The unit in which a target's errors are counted, so that their squares stay in range. */
export function unitOf(target: Target): number {
  if (target.task === "classification") return 1;
  return unitNear(target.values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0));
}

/** Variance, in `unit` squared. A side scores its squared sum of weighted residuals over its weight. */
export class SquaredError extends Criterion {
  readonly #targets: Float64Array;
  readonly #unit: number;
  /** Each row's target, centred and scaled for the node last entered, times its weight. */
  readonly #residuals: Float64Array;

  constructor(target: NumberTarget, unit: number) {
    super(target.values.length, 1, fitWeights(target));
    this.#targets = target.values;
    this.#unit = unit;
    this.#residuals = new Float64Array(target.values.length);
  }

  protected summarise(rows: Int32Array): NodeStats {
    const { weights } = this;
    const targets = this.#targets;
    let largest = 0;
    for (let i = 0; i < rows.length; i++) largest = Math.max(largest, Math.abs(targets[rows[i]]));
    const unit = unitNear(largest);
    const origin = targets[rows[0]] / unit;
    let offsets = 0;
    let weight = 0;
    for (let i = 0; i < rows.length; i++) {
      const own = weights ? weights[rows[i]] : 1;
      offsets += own * (targets[rows[i]] / unit - origin);
      weight += own;
    }
    const meanOffset = offsets / weight;
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < rows.length; i++) {
      const residual = targets[rows[i]] / unit - origin - meanOffset;
      const weighted = weights ? weights[rows[i]] * residual : residual;
      this.#residuals[rows[i]] = weighted;
      sum += weighted;
      squares += weighted * residual;
    }
    this.focus({ rows: rows.length, weight, slots: [0], amounts: [sum] });
    this.tolerance = RELATIVE_TOLERANCE * squares;
    const impurity = squares * (unit / this.#unit) ** 2;
    const prediction = (origin + meanOffset) * unit;
    return {
      rows: rows.length,
      weight,
      impurity,
      loss: impurity,
      unit: 1,
      prediction,
      isPure: squares === 0,
    };
  }

  sum(order: Int32Array, start: number, end: number): Sums {
    const { weights } = this;
    const residuals = this.#residuals;
    let sum = 0;
    let weight = 0;
    for (let i = start; i < end; i++) {
      sum += residuals[order[i]];
      weight += weights ? weights[order[i]] : 1;
    }
    return { rows: end - start, weight, slots: [0], amounts: [sum] };
  }

  protected term(amount: number): number {
    return amount * amount;
  }

  protected sideScore(terms: number, weight: number): number {
    return terms / Math.max(weight, LIGHTEST);
  }

  sweep(sweep: Sweep): void {
    const { order, last } = sweep;
    const { weights } = this;
    const residuals = this.#residuals;
    const { weight } = this.total;
    const sum = this.totals[0];
    let leftSum = this.left[0];
    let { leftWeight } = this;
    let bar = sweep.best.score + sweep.margin;
    for (let i = 1; i <= last; i++) {
      leftSum += residuals[order[i - 1]];
      leftWeight += weights ? weights[order[i - 1]] : 1;
      const rightWeight = weight - leftWeight;
      const leftTerms = leftSum * leftSum;
      const rightTerms = (sum - leftSum) * (sum - leftSum);
      if (leftTerms * rightWeight + rightTerms * leftWeight <= bar * leftWeight * rightWeight) continue;
      const score = this.sideScore(leftTerms, leftWeight) + this.sideScore(rightTerms, rightWeight);
      bar = offerCut(sweep, i, score, leftWeight);
    }
  }
}
