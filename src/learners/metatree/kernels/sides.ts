import {
  add4,
  all4,
  div4,
  greatest4,
  ifAbove4,
  type Lanes,
  max4,
  min4,
  mul4,
  read4,
  spread4,
  sub4,
  write4,
} from "../../../core/wasm/lanes.ts";
import type { float, int } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";
import { POOLED, realAt } from "./tally.ts";

/** Every row is left of a column's last slot, so that side is the whole node. */
export const WHOLE = BINS - 1;
/** A side never counts as lighter than this, since its weight may have been rounded to zero. */
const TINY: float = 1e-3;

/** Scores one side of a tally's cuts as a leaf, four cuts at a time. Every score is in weighted rows. */
export class Sides {
  readonly slots: int;
  readonly real: int;
  /** What the `rate` methods write: a score for each cut, both its sides together. */
  readonly ratings: Float32Array;
  private readonly costs: Float32Array;
  private readonly minLeaf: float;

  constructor(columns: int, costs: Float32Array, minLeaf: float) {
    this.slots = columns * BINS;
    this.real = realAt(costs.length);
    this.ratings = new Float32Array(columns * BINS);
    this.costs = costs;
    this.minLeaf = minLeaf;
  }

  /** Weight times one minus the Gini impurity, of the pooled or the real figures. */
  // @inline
  purity(tally: Float32Array, slot: int, isRight: boolean, half: int): Lanes {
    let squares = all4(0);
    for (let figure = half + 1, last = half + this.costs.length; figure <= last; figure++) {
      const mass = this.read(tally, figure, slot, isRight);
      squares = add4(squares, mul4(mass, mass));
    }
    return div4(squares, max4(this.read(tally, half, slot, isRight), all4(TINY)));
  }

  /** How well a leaf that predicts from its real rows does on the pooled or real ones, between Brier score and accuracy. */
  // @inline
  score(tally: Float32Array, slot: int, isRight: boolean, half: int, accuracyWeight: float): Lanes {
    let squares = all4(0);
    let products = all4(0);
    let most = all4(-Infinity);
    let correct = all4(0);
    for (let k = 0; k < this.costs.length; k++) {
      const mass = this.read(tally, this.real + 1 + k, slot, isRight);
      const judged = this.read(tally, half + 1 + k, slot, isRight);
      const cost = mul4(mass, spread4(this.costs, k));
      squares = add4(squares, mul4(mass, mass));
      products = add4(products, mul4(mass, judged));
      // A tie may fall either way in the tree, so the plan does not count on it.
      correct = ifAbove4(cost, most, judged, ifAbove4(most, cost, correct, min4(judged, correct)));
      most = max4(most, cost);
    }
    const perWeight = div4(all4(1), max4(this.read(tally, this.real, slot, isRight), all4(TINY)));
    const error = mul4(mul4(squares, this.read(tally, half, slot, isRight)), perWeight);
    const brier = mul4(sub4(add4(products, products), error), perWeight);
    return add4(brier, mul4(all4(accuracyWeight), sub4(correct, brier)));
  }

  rateByPurity(tally: Float32Array): void {
    for (let slot = 0; slot < this.slots; slot += 4) {
      const left = this.purity(tally, slot, false, POOLED);
      write4(this.ratings, slot, add4(left, this.purity(tally, slot, true, POOLED)));
    }
  }

  rateByScore(tally: Float32Array, half: int, accuracyWeight: float): void {
    for (let slot = 0; slot < this.slots; slot += 4) {
      const left = this.score(tally, slot, false, half, accuracyWeight);
      write4(this.ratings, slot, add4(left, this.score(tally, slot, true, half, accuracyWeight)));
    }
  }

  /** The first cut with the top rating, of those that leave enough rows on each side. It is `WHOLE` if none gains. */
  best(tally: Float32Array): int {
    const ratings = this.ratings;
    const unsplit = ratings[WHOLE];
    const fewest = all4(this.minLeaf);
    let tops = all4(unsplit);
    for (let slot = 0; slot < this.slots; slot += 4) {
      const smaller = min4(this.read(tally, 0, slot, false), this.read(tally, 0, slot, true));
      const allowed = ifAbove4(fewest, smaller, all4(unsplit), read4(ratings, slot));
      write4(ratings, slot, allowed);
      tops = max4(tops, allowed);
    }
    const enough = greatest4(tops) - this.rounding(tally);
    if (enough <= unsplit) return WHOLE;
    let best = 0;
    while (ratings[best] < enough) best++;
    return best;
  }

  /** Scores that differ by less than this are equal but for single precision. */
  rounding(tally: Float32Array): float {
    return 1e-6 * tally[POOLED * this.slots + WHOLE];
  }

  // @inline
  private read(tally: Float32Array, figure: int, slot: int, isRight: boolean): Lanes {
    const left = read4(tally, figure * this.slots + slot);
    return isRight ? sub4(spread4(tally, figure * this.slots + WHOLE), left) : left;
  }
}
