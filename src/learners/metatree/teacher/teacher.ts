import type { AxisCut } from "../axis.ts";
import type { Lookup, Placed } from "../bins.ts";
import type { Outcomes } from "../outcomes.ts";
import type { Scan } from "../scan.ts";

/** Figures for the network, by name. A format says which it reads. */
export type Channels = Record<string, number>;

/**
 * Rows synthesised from the whole training set, and labelled by a model of it. They lend a node what the rows
 * outside it know: which columns matter, and where the boundary runs.
 */
export interface Teacher {
  rows: number;
  /** The synthetic rows' values in one column. */
  lookup: Lookup;
  visit(site: Site): Adviser;
}

/** A node as a teacher sees it. If it is large, its real rows are a sample, and `minLeaf` is scaled to that. */
export interface Site {
  scans: Scan[];
  outcomes: Outcomes;
  placed: Placed;
  /** Those of the teacher's rows that reach the node. */
  syntheticRows: Int32Array;
  depthLeft: number;
  minLeaf: number;
  maxLeaves: number;
}

export interface Adviser {
  /** About the whole node. */
  channels: Channels;
  /** Rates some of a column's cuts, which must ascend. */
  advise(column: number, cuts: AxisCut[]): Advice[];
}

export interface Advice {
  channels: Channels;
  /** The split that would follow the cut on each side, as a slot or -1, and the Gini gain of all three. */
  next: { slots: number[]; purity: number };
  plan?: Plan;
}

/** How a node would do as a leaf that predicts from its real rows, each figure in weighted rows. */
export interface Worth {
  /** On the real and synthetic rows pooled. */
  correct: number;
  brier: number;
  purity: number;
  /** On the real rows alone. */
  realCorrect: number;
  realPurity: number;
}

/** The best subtree found below a cut. */
export interface Plan extends Worth {
  /** Below the cut itself, slots up to and including this one, within its column, go left. */
  slot: number;
  children?: Plan[];
}
