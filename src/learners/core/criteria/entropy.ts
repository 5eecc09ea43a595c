import { ClassCriterion } from "./class-criterion.ts";
import { offerCut, type Sweep } from "./criterion.ts";

/** x lg x, which is 0 at 0. Rounding can leave an emptied weight just below that. */
export function xLogX(x: number): number {
  return x > 0 ? x * Math.log2(x) : 0;
}

/** For rows that all weigh 1, since a table is many times faster than a logarithm. */
function tableUpTo(most: number): Float64Array {
  const table = new Float64Array(most + 1);
  for (let count = 2; count <= most; count++) table[count] = xLogX(count);
  return table;
}

/** The terms of a part and of the rest. */
function termsOf(table: Float64Array | undefined, part: number, whole: number): number {
  return table ? table[part | 0] + table[(whole - part) | 0] : xLogX(part) + xLogX(whole - part);
}

/** Shannon entropy. A side scores minus its entropy in bits, times its weight. */
export class Entropy extends ClassCriterion {
  readonly #table = tableUpTo(this.labels.length);
  /** By class, its terms on both sides. */
  readonly #classTerms = new Float64Array(this.totals.length);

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

  /** A score needs only the total of both sides' terms, so every change is booked to the left. */
  protected walk(sweep: Sweep, start: number, end: number): void {
    const { order } = sweep;
    const { labels, weights, totals, left, rightTerms } = this;
    let { leftWeight, leftTerms } = this;
    const { weight, slots } = this.total;
    const table = weights ? undefined : this.#table;
    const classTerms = this.#classTerms;
    for (const label of slots) classTerms[label] = termsOf(table, left[label], totals[label]);
    let bar = sweep.best.score + sweep.margin;
    for (let i = start + 1; i <= end; i++) {
      const row = order[i - 1];
      const label = labels[row];
      const step = weights ? weights[row] : 1;
      left[label] += step;
      leftWeight += step;
      const terms = termsOf(table, left[label], totals[label]);
      leftTerms += terms - classTerms[label];
      classTerms[label] = terms;
      const score = leftTerms + rightTerms - termsOf(table, leftWeight, weight);
      if (score > bar) bar = offerCut(sweep, i, score, leftWeight);
    }
    this.leftWeight = leftWeight;
    this.leftTerms = leftTerms;
  }
}
