/** What a set of rows adds up to: class weights by class, or for regression one sum in slot 0. */
export interface Tally {
  rows: number;
  weight: number;
  /** Only the slots in use, so that a tally costs no more than its rows, however many classes there are. */
  slots: number[];
  amounts: number[];
}

/** A node as a leaf. */
export interface NodeFit {
  /** The node's impurity times its share of the training weight. */
  cost: number;
  /** The same with its error rate in place of its impurity. */
  risk: number;
  isPure: boolean;
  /** The heaviest class's index, or the mean. */
  prediction: number;
}

/** The rows before `position` in a sorted list go left. */
export interface ScoredCut {
  position: number;
  score: number;
}

export const NO_CUT = -1;

/**
 * Scores the ways to divide one node. A division's score is the sum over its children of
 * `sideScore(sum of term(amount), weight)`: the higher, the less impurity is left.
 */
export interface Criterion {
  /** The tally of the node last entered. */
  readonly total: Tally;
  /** The same amounts, by slot. */
  readonly totals: Float64Array;
  /** Scores closer than this are tied, so that rounding noise never picks a split. */
  readonly tolerance: number;
  /** Scratch space for searches, which `reset` it first. */
  readonly division: Division;
  enter(rows: Int32Array): NodeFit;
  tally(order: Int32Array, start: number, end: number): Tally;
  term(amount: number): number;
  sideScore(terms: number, weight: number): number;
  /**
   * The first of the best cuts at positions `first` to `last` of `order`, if it scores above `floor`.
   * It goes on from `division`, so any rows moved there stay on the left.
   */
  sweep(order: Int32Array, values: Float64Array, first: number, last: number, floor: number): ScoredCut;
}

export const NO_ROWS: Tally = { rows: 0, weight: 0, slots: [], amounts: [] };

export const RELATIVE_TOLERANCE = 1e-12;

export function sumOfTerms(criterion: Criterion, { amounts }: Tally): number {
  let sum = 0;
  for (let i = 0; i < amounts.length; i++) sum += criterion.term(amounts[i]);
  return sum;
}

/** The node last entered, in two parts that whole tallies move between. All start on the right. */
export class Division {
  leftRows = 0;
  leftWeight = 0;
  leftTerms = 0;
  rightTerms = 0;
  /** The left part's amounts, by slot. */
  readonly left: Float64Array;
  protected readonly criterion: Criterion;

  constructor(criterion: Criterion, slotCount: number) {
    this.criterion = criterion;
    this.left = new Float64Array(slotCount);
  }

  reset(): void {
    const { total } = this.criterion;
    for (let i = 0; i < total.slots.length; i++) this.left[total.slots[i]] = 0;
    this.leftRows = this.leftWeight = this.leftTerms = 0;
    this.rightTerms = sumOfTerms(this.criterion, total);
  }

  /** Moves the rows to the left, or with `direction` -1 back to the right. */
  move({ rows, weight, slots, amounts }: Tally, direction: 1 | -1 = 1): void {
    const { criterion } = this;
    for (let i = 0; i < slots.length; i++) {
      const total = criterion.totals[slots[i]];
      const before = this.left[slots[i]];
      const after = before + direction * amounts[i];
      this.left[slots[i]] = after;
      this.leftTerms += criterion.term(after) - criterion.term(before);
      this.rightTerms += criterion.term(total - after) - criterion.term(total - before);
    }
    this.leftRows += direction * rows;
    this.leftWeight += direction * weight;
  }

  /** For a sweep that has moved `rows` more rows to the left itself, and kept `left` up to date. */
  advance(rows: number, leftWeight: number, leftTerms: number, rightTerms: number): void {
    this.leftRows += rows;
    this.leftWeight = leftWeight;
    this.leftTerms = leftTerms;
    this.rightTerms = rightTerms;
  }

  /** Minus infinity where a side would have fewer than `minLeaf` rows. */
  score(minLeaf: number): number {
    const { rows } = this.criterion.total;
    return this.leftRows < minLeaf || rows - this.leftRows < minLeaf ? -Infinity : this.scoreSides();
  }

  protected scoreSides(): number {
    const { criterion } = this;
    const { weight } = criterion.total;
    return (
      criterion.sideScore(this.leftTerms, this.leftWeight) +
      criterion.sideScore(this.rightTerms, weight - this.leftWeight)
    );
  }
}
