import type { Division } from "./division.ts";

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
  isPure: boolean;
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
