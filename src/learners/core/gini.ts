import { ClassCriterion, type Sweep } from "./class-criterion.ts";
import { canCut } from "./splits.ts";

/** Gini impurity. A side scores the sum of its squared class weights over its weight. */
export class Gini extends ClassCriterion {
  readonly #heaviestRow = Math.max(...this.classWeights);

  term(amount: number): number {
    return amount * amount;
  }

  sideScore(terms: number, weight: number): number {
    return terms / weight;
  }

  protected steepestRise(): number {
    return 2 * this.#heaviestRow;
  }

  protected walk({ order, values, first, best }: Sweep, start: number, end: number): void {
    const { labels, classWeights, totals, tolerance, division } = this;
    let { left, leftWeight, leftTerms, rightTerms } = division;
    const { weight } = this.total;
    let bar = best.score + tolerance;
    for (let i = start + 1; i <= end; i++) {
      const label = labels[order[i - 1]];
      const step = classWeights[label];
      const before = left[label];
      left[label] = before + step;
      leftTerms += step * (2 * before + step);
      rightTerms -= step * (2 * (totals[label] - before) - step);
      leftWeight += step;
      const rightWeight = weight - leftWeight;
      // Few cuts lead, so only those pay for dividing and for fetching their values.
      if (leftTerms * rightWeight + rightTerms * leftWeight <= bar * leftWeight * rightWeight) continue;
      if (i < first || !canCut(values[order[i - 1]], values[order[i]])) continue;
      best.position = i;
      best.score = leftTerms / leftWeight + rightTerms / rightWeight;
      bar = best.score + tolerance;
    }
    division.advance(end - start, leftWeight, leftTerms, rightTerms);
  }
}
