import type { NumberTarget } from "../../table/dataset.ts";
import { unitNear } from "../../tree/assemble.ts";
import {
  type Criterion,
  Division,
  NO_CUT,
  NO_ROWS,
  type NodeFit,
  RELATIVE_TOLERANCE,
  type ScoredCut,
  type Tally,
} from "./criterion.ts";
import { canCut } from "./splits.ts";

/** The unit in which a target's costs and losses are counted. */
export function unitOf({ values }: NumberTarget): number {
  return unitNear(values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0));
}

/** Variance, with costs in `unit` squared. A side scores its squared sum of residuals over its rows. */
export class SquaredError implements Criterion {
  total: Tally = NO_ROWS;
  tolerance = 0;
  readonly totals = new Float64Array(1);
  readonly division: Division = new Division(this, 1);
  readonly #targets: Float64Array;
  readonly #unit: number;
  /** Each row's target, centred and scaled for the node last entered. */
  readonly #residuals: Float64Array;

  constructor(target: NumberTarget, unit: number) {
    this.#targets = target.values;
    this.#unit = unit;
    this.#residuals = new Float64Array(target.values.length);
  }

  enter(rows: Int32Array): NodeFit {
    const targets = this.#targets;
    let largest = 0;
    for (let i = 0; i < rows.length; i++) largest = Math.max(largest, Math.abs(targets[rows[i]]));
    const unit = unitNear(largest);
    const origin = targets[rows[0]] / unit;
    let offsets = 0;
    for (let i = 0; i < rows.length; i++) offsets += targets[rows[i]] / unit - origin;
    const meanOffset = offsets / rows.length;
    let squares = 0;
    for (let i = 0; i < rows.length; i++) {
      const residual = targets[rows[i]] / unit - origin - meanOffset;
      this.#residuals[rows[i]] = residual;
      squares += residual * residual;
    }
    this.total = this.tally(rows, 0, rows.length);
    this.totals[0] = this.total.amounts[0];
    this.tolerance = RELATIVE_TOLERANCE * squares;
    const cost = (squares / targets.length) * (unit / this.#unit) ** 2;
    return { cost, risk: cost, isPure: squares === 0, prediction: (origin + meanOffset) * unit };
  }

  tally(order: Int32Array, start: number, end: number): Tally {
    const residuals = this.#residuals;
    let sum = 0;
    for (let i = start; i < end; i++) sum += residuals[order[i]];
    return { rows: end - start, weight: end - start, slots: [0], amounts: [sum] };
  }

  term(amount: number): number {
    return amount * amount;
  }

  sideScore(terms: number, weight: number): number {
    return terms / weight;
  }

  sweep(order: Int32Array, values: Float64Array, first: number, last: number, floor: number): ScoredCut {
    const { tolerance } = this;
    const residuals = this.#residuals;
    const { weight } = this.total;
    const sum = this.totals[0];
    let leftSum = this.division.left[0];
    let { leftWeight } = this.division;
    let position = NO_CUT;
    let score = floor;
    let bar = floor + tolerance;
    for (let i = 1; i <= last; i++) {
      leftSum += residuals[order[i - 1]];
      leftWeight++;
      const rightWeight = weight - leftWeight;
      const leftTerms = leftSum * leftSum;
      const rightTerms = (sum - leftSum) * (sum - leftSum);
      if (leftTerms * rightWeight + rightTerms * leftWeight <= bar * leftWeight * rightWeight) continue;
      if (i < first || !canCut(values[order[i - 1]], values[order[i]])) continue;
      position = i;
      score = leftTerms / leftWeight + rightTerms / rightWeight;
      bar = score + tolerance;
    }
    return { position, score };
  }
}
