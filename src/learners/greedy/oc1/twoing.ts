import { isCut, offerCut, type Sweep } from "../../core/criteria/criterion.ts";
import { Gini } from "../../core/criteria/gini.ts";

/**
 * The twoing rule (Breiman et al. 1984), scaled to the most Gini gain that the split gives any two superclasses.
 * `classes` lists those that the node has.
 */
export function twoing(left: Float64Array, totals: Float64Array, classes: readonly number[]): number {
  let leftWeight = 0;
  let weight = 0;
  for (let i = 0; i < classes.length; i++) {
    leftWeight += left[classes[i]];
    weight += totals[classes[i]];
  }
  let distance = 0;
  for (let i = 0; i < classes.length; i++)
    distance += Math.abs(left[classes[i]] * weight - totals[classes[i]] * leftWeight);
  const balance = leftWeight * (weight - leftWeight);
  return balance > 1e-12 * weight * weight ? (distance * distance) / (2 * weight * balance) : 0;
}

/** Scores splits by twoing. A node's own impurity is still Gini's. */
export class Twoing extends Gini {
  override score(): number {
    return twoing(this.left, this.totals, this.total.slots);
  }

  protected override walk(sweep: Sweep, start: number, end: number): void {
    const { order } = sweep;
    const { labels, weights, left } = this;
    for (let i = start + 1; i <= end; i++) {
      const step = weights ? weights[order[i - 1]] : 1;
      left[labels[order[i - 1]]] += step;
      this.leftWeight += step;
      // Scoring takes a pass over the classes, so it is spared where there can be no cut.
      if (isCut(sweep, i)) offerCut(sweep, i, this.score(), this.leftWeight);
    }
  }
}
