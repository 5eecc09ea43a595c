import { ClassCriterion } from "./class-criterion.ts";
import type { Sweep } from "./criterion.ts";

/** x lg x, which is 0 at 0. Rounding can leave an emptied weight just below that. */
export function xLogX(x: number): number {
  return x > 0 ? x * Math.log2(x) : 0;
}

/** Shannon entropy. A side scores minus its entropy in bits, times its weight. */
export class Entropy extends ClassCriterion {
  /** For whole weights, since a table is many times faster than a logarithm. */
  readonly #table = new Float64Array(this.labels.length + 1).map((_, count) => xLogX(count));

  protected term(amount: number): number {
    return this.weights ? xLogX(amount) : this.#table[amount | 0];
  }

  protected sideScore(terms: number, weight: number): number {
    return terms - this.term(weight);
  }

  /** A row adds most when it is the last of its class to leave the right side. */
  protected steepestRise(heaviest: number): number {
    const { weight } = this.total;
    const step = Math.min(heaviest, weight / 2);
    return xLogX(weight) - xLogX(weight - step) - xLogX(step);
  }

  protected walk({ order, allows, margin, best }: Sweep, start: number, end: number): void {
    const { labels, weights, totals, left } = this;
    let { leftWeight, leftTerms, rightTerms } = this;
    const { weight } = this.total;
    for (let i = start + 1; i <= end; i++) {
      const row = order[i - 1];
      const label = labels[row];
      const step = weights ? weights[row] : 1;
      const onLeft = left[label];
      const onRight = totals[label] - onLeft;
      left[label] = onLeft + step;
      leftTerms += this.term(onLeft + step) - this.term(onLeft);
      rightTerms -= this.term(onRight) - this.term(onRight - step);
      leftWeight += step;
      const score = leftTerms - this.term(leftWeight) + (rightTerms - this.term(weight - leftWeight));
      if (score <= best.score + margin || !allows(i)) continue;
      best.position = i;
      best.score = score;
      best.leftWeight = leftWeight;
    }
    this.leftWeight = leftWeight;
    this.leftTerms = leftTerms;
    this.rightTerms = rightTerms;
  }
}

export const entropyFor = (target: ConstructorParameters<typeof Entropy>[0]): Entropy => new Entropy(target);
