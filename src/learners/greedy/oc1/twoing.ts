import type { Sweep } from "../../core/class-criterion.ts";
import { Division } from "../../core/criterion.ts";
import { Gini } from "../../core/gini.ts";
import { canCut } from "../../core/splits.ts";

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

/** Scores splits by twoing. A node's own cost is still its Gini impurity. */
export class Twoing extends Gini {
  override readonly division: Division = new TwoingDivision(this, this.totals.length);

  protected override walk({ order, values, first, best }: Sweep, start: number, end: number): void {
    const { labels, classWeights, totals, tolerance, division } = this;
    const { left } = division;
    for (let i = start + 1; i <= end; i++) {
      const label = labels[order[i - 1]];
      left[label] += classWeights[label];
      if (i < first || !canCut(values[order[i - 1]], values[order[i]])) continue;
      const score = twoing(left, totals, this.total.slots);
      if (score <= best.score + tolerance) continue;
      best.position = i;
      best.score = score;
    }
    division.leftRows += end - start;
  }
}

class TwoingDivision extends Division {
  protected override scoreSides(): number {
    return twoing(this.left, this.criterion.totals, this.criterion.total.slots);
  }
}
