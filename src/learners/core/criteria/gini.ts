import { ClassCriterion } from "./class-criterion.ts";
import { offerCut, type Sweep } from "./criterion.ts";

/** Gini impurity. A side scores the sum of its squared class weights over its weight. */
export class Gini extends ClassCriterion {
  protected term(amount: number): number {
    return amount * amount;
  }

  /** No side scores more than its weight, though the rounding of heavier rows can make a light one seem to. */
  protected sideScore(terms: number, weight: number): number {
    return Math.min(terms / weight, weight);
  }

  protected steepestRise(weight: number): number {
    return 2 * weight;
  }

  protected walk(sweep: Sweep, start: number, end: number): void {
    const { order } = sweep;
    const { labels, weights, totals, left } = this;
    let { leftWeight, leftTerms, rightTerms } = this;
    const { weight } = this.total;
    let bar = sweep.best.score + sweep.margin;
    for (let i = start + 1; i <= end; i++) {
      const row = order[i - 1];
      const label = labels[row];
      const step = weights ? weights[row] : 1;
      const before = left[label];
      left[label] = before + step;
      leftTerms += step * (2 * before + step);
      rightTerms -= step * (2 * (totals[label] - before) - step);
      leftWeight += step;
      const rightWeight = weight - leftWeight;
      if (weights && step > rightWeight) rightTerms = this.termsOnRight();
      // Few cuts lead, so only those pay for dividing and for fetching their values.
      if (leftTerms * rightWeight + rightTerms * leftWeight <= bar * leftWeight * rightWeight) continue;
      const score = this.sideScore(leftTerms, leftWeight) + this.sideScore(rightTerms, rightWeight);
      bar = offerCut(sweep, i, score, leftWeight);
    }
    this.leftWeight = leftWeight;
    this.leftTerms = leftTerms;
    this.rightTerms = rightTerms;
  }
}
