import { NO_STATS, type NodeStats } from "../node.ts";
import { canCut } from "../splitters/splits.ts";

/** What a set of rows adds up to: a weight for each class, or for regression one sum in slot 0. */
export interface Sums {
  rows: number;
  weight: number;
  /** Only the slots in use, so that sums cost no more than their rows, however many classes there are. */
  slots: number[];
  amounts: number[];
}

export const NO_SUMS: Sums = { rows: 0, weight: 0, slots: [], amounts: [] };

/** A pass along one column, in search of its best cut. The rows before a position in `order` go left. */
export interface Sweep {
  order: Int32Array;
  values: Float64Array;
  /** The first and last positions to try. */
  first: number;
  last: number;
  /** Values this close are not cut between. */
  spacing: number;
  /** How far a cut must lead by. */
  margin: number;
  /** Under directions: whether a cut keeps to them. It is asked in ascending order. */
  allows?: (position: number) => boolean;
  /** The best cut so far. Its position is 0 until one has beaten the score that it starts with. */
  best: { position: number; score: number; leftWeight: number };
}

/** This reads values from all over memory, so ask it of few cuts. */
export function isCut({ order, values, first, spacing }: Sweep, position: number): boolean {
  return position >= first && canCut(values[order[position - 1]] + spacing, values[order[position]]);
}

/** Makes a cut the best, if it is one and leads. Returns the score that the next must pass. */
export function offerCut(sweep: Sweep, position: number, score: number, leftWeight: number): number {
  const { best, margin } = sweep;
  if (score > best.score + margin && isCut(sweep, position) && sweep.allows?.(position) !== false) {
    best.position = position;
    best.score = score;
    best.leftWeight = leftWeight;
  }
  return best.score + margin;
}

export const RELATIVE_TOLERANCE = 1e-12;

/**
 * Scores the ways to divide one node's weighted rows. A division's score is the sum over its children of
 * `sideScore(sum of term(amount), weight)`: the higher, the less impurity is left.
 */
export abstract class Criterion {
  /** The rows being divided: those of the node last entered, unless `focus` has narrowed them. */
  total = NO_SUMS;
  /** The same amounts, by slot. */
  readonly totals: Float64Array;
  /** Scores closer than this are tied, so that rounding noise never picks a split. */
  tolerance = 0;
  /** The left side's amounts, by slot. Searches `reset` it first. */
  readonly left: Float64Array;
  leftRows = 0;
  protected leftWeight = 0;
  protected leftTerms = 0;
  protected rightTerms = 0;
  /** By row, how much of it is at the node last entered. Undefined where all are whole. */
  fractions: Float64Array | undefined;
  /** By row, its weight times that fraction. Undefined where all weigh 1. */
  protected weights: Float64Array | undefined;

  readonly #rowCount: number;
  readonly #wholeWeights: Float64Array | undefined;
  #shared: { fractions: Float64Array; weights: Float64Array } | undefined;

  constructor(rowCount: number, slotCount: number, weights: Float64Array | undefined) {
    this.totals = new Float64Array(slotCount);
    this.left = new Float64Array(slotCount);
    this.#rowCount = rowCount;
    this.#wholeWeights = weights;
  }

  enter(rows: Int32Array, fractions?: Float64Array): NodeStats {
    this.fractions = undefined;
    this.weights = this.#wholeWeights;
    if (fractions) this.#share(rows, fractions);
    if (rows.length > 0) return this.summarise(rows);
    this.focus(NO_SUMS);
    return NO_STATS;
  }

  /** Leaves all but these of the node's rows out of the divisions to come. */
  focus(sums: Sums): void {
    this.total = sums;
    for (let i = 0; i < sums.slots.length; i++) this.totals[sums.slots[i]] = sums.amounts[i];
  }

  /** Puts every row on the right. */
  reset(): void {
    const { slots } = this.total;
    for (let i = 0; i < slots.length; i++) this.left[slots[i]] = 0;
    this.leftRows = this.leftWeight = this.leftTerms = 0;
    this.rightTerms = this.#termsOf(this.total);
  }

  /** Moves rows to the left, or with `direction` -1 back to the right. */
  move({ rows, weight, slots, amounts }: Sums, direction: 1 | -1 = 1): void {
    for (let i = 0; i < slots.length; i++) {
      const total = this.totals[slots[i]];
      const before = this.left[slots[i]];
      const after = before + direction * amounts[i];
      this.left[slots[i]] = after;
      this.leftTerms += this.term(after) - this.term(before);
      this.rightTerms += this.term(total - after) - this.term(total - before);
    }
    this.leftRows += direction * rows;
    this.leftWeight += direction * weight;
    if (!this.weights) return;
    if (weight > this.leftWeight) this.leftTerms = this.#termsBy((slot) => this.left[slot]);
    if (weight > this.total.weight - this.leftWeight) this.rightTerms = this.termsOnRight();
  }

  /** Added up afresh. Once a side loses more weight than it keeps, the rounding of its running sum can exceed that sum. */
  protected termsOnRight(): number {
    return this.#termsBy((slot) => this.totals[slot] - this.left[slot]);
  }

  #termsBy(amountOf: (slot: number) => number): number {
    return this.total.slots.reduce((sum, slot) => sum + this.term(amountOf(slot)), 0);
  }

  /** Of the division as it stands. */
  score(): number {
    return this.leftScore() + this.sideScore(this.rightTerms, this.total.weight - this.leftWeight);
  }

  leftScore(): number {
    return this.sideScore(this.leftTerms, this.leftWeight);
  }

  /** Of these rows as one child. */
  scoreOf(sums: Sums): number {
    return this.sideScore(this.#termsOf(sums), sums.weight);
  }

  #termsOf({ amounts }: Sums): number {
    let sum = 0;
    for (let i = 0; i < amounts.length; i++) sum += this.term(amounts[i]);
    return sum;
  }

  #share(rows: Int32Array, fractions: Float64Array): void {
    this.#shared ??= {
      fractions: new Float64Array(this.#rowCount),
      weights: new Float64Array(this.#rowCount),
    };
    const shared = this.#shared;
    const whole = this.#wholeWeights;
    for (let i = 0; i < rows.length; i++) {
      shared.fractions[rows[i]] = fractions[i];
      shared.weights[rows[i]] = whole ? fractions[i] * whole[rows[i]] : fractions[i];
    }
    this.fractions = shared.fractions;
    this.weights = shared.weights;
  }

  /** Of a range of the node's rows. */
  abstract sum(order: Int32Array, start: number, end: number): Sums;
  /** Finds the first of the best cuts. Any rows that were moved to the left stay there. */
  abstract sweep(sweep: Sweep): void;
  /** Must `focus` on the rows, and set the tolerance. */
  protected abstract summarise(rows: Int32Array): NodeStats;
  protected abstract term(amount: number): number;
  protected abstract sideScore(terms: number, weight: number): number;
}
