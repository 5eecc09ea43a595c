import type { ClassTarget } from "../../table/dataset.ts";
import { ClassCriterion, type Sweep } from "./class-criterion.ts";
import { costRatios } from "./instance-weights.ts";
import { canCut } from "./splits.ts";
import { xLogX, xLogXTable } from "./x-log-x.ts";

export function entropyFor(target: ClassTarget): ClassCriterion {
  return new (costRatios(target) ? WeightedEntropy : Entropy)(target);
}

/** Shannon entropy, for rows that all weigh 1. A side scores minus its entropy times its rows. */
class Entropy extends ClassCriterion {
  readonly #xLogX = xLogXTable(this.labels.length);

  term(amount: number): number {
    return this.#xLogX[amount];
  }

  sideScore(terms: number, weight: number): number {
    return terms - this.#xLogX[weight];
  }

  protected steepestRise(): number {
    return this.#xLogX[this.total.rows] - this.#xLogX[this.total.rows - 1];
  }

  protected walk({ order, values, first, best }: Sweep, start: number, end: number): void {
    const { labels, totals, tolerance, division } = this;
    const table = this.#xLogX;
    const { rows } = this.total;
    let { left, leftRows, leftTerms, rightTerms } = division;
    for (let i = start + 1; i <= end; i++) {
      const label = labels[order[i - 1]];
      const onLeft = left[label]++ | 0;
      const onRight = (totals[label] | 0) - onLeft;
      leftTerms += table[onLeft + 1] - table[onLeft];
      rightTerms -= table[onRight] - table[onRight - 1];
      leftRows++;
      const score = leftTerms - table[leftRows] + (rightTerms - table[rows - leftRows]);
      if (score <= best.score + tolerance) continue;
      if (i < first || !canCut(values[order[i - 1]], values[order[i]])) continue;
      best.position = i;
      best.score = score;
    }
    division.advance(end - start, leftRows, leftTerms, rightTerms);
  }
}

/** The same for rows that weigh their cost, whose sums no table can hold. */
class WeightedEntropy extends ClassCriterion {
  term(amount: number): number {
    return xLogX(amount);
  }

  sideScore(terms: number, weight: number): number {
    return terms - xLogX(weight);
  }

  /** A row adds most when it is the last of its class to leave the right side. */
  protected steepestRise(): number {
    const { slots, weight } = this.total;
    const rise = (step: number): number => xLogX(weight) - xLogX(weight - step) - xLogX(step);
    return slots.reduce((most, label) => Math.max(most, rise(this.classWeights[label])), 0);
  }

  protected walk({ order, values, first, best }: Sweep, start: number, end: number): void {
    const { labels, classWeights, totals, tolerance, division } = this;
    const { weight } = this.total;
    let { left, leftWeight, leftTerms, rightTerms } = division;
    for (let i = start + 1; i <= end; i++) {
      const label = labels[order[i - 1]];
      const step = classWeights[label];
      const onLeft = left[label];
      const onRight = totals[label] - onLeft;
      left[label] = onLeft + step;
      leftTerms += xLogX(onLeft + step) - xLogX(onLeft);
      rightTerms -= xLogX(onRight) - xLogX(onRight - step);
      leftWeight += step;
      if (i < first || !canCut(values[order[i - 1]], values[order[i]])) continue;
      const score = leftTerms - xLogX(leftWeight) + (rightTerms - xLogX(weight - leftWeight));
      if (score <= best.score + tolerance) continue;
      best.position = i;
      best.score = score;
    }
    division.advance(end - start, leftWeight, leftTerms, rightTerms);
  }
}
