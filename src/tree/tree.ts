import type { Framing, Task } from "../table/dataset.ts";
import type { ColumnSchema } from "../table/table.ts";

/** `value <= threshold` goes to the first child, and a greater value to the second. */
export interface ThresholdSplit {
  kind: "threshold";
  column: string;
  threshold: number;
  /** Which child, counting from 0, takes a missing value. */
  missing: number;
}

/** Child `i` takes the levels in `groups[i]`. */
export interface CategorySplit {
  kind: "category";
  column: string;
  groups: string[][];
  missing: number;
  /** Which child takes a level that is in no group. */
  unseen: number;
}

/** Any value goes to the first child, and a missing one to the second. */
export interface MissingSplit {
  kind: "missing";
  column: string;
}

/** `weight` times a number column, or, with `level`, times 1 where the category has that level and else 0. */
export interface Term {
  column: string;
  level?: string;
  weight: number;
  /** Stands in for a missing value or an infinity, before weighting. */
  fill: number;
}

/** The terms are added in order, from zero. `sum <= threshold` goes to the first child. */
export interface ObliqueSplit {
  kind: "oblique";
  terms: Term[];
  threshold: number;
}

export type Split = ThresholdSplit | CategorySplit | MissingSplit | ObliqueSplit;

/** Predicts `intercept` plus the sum of the terms. */
export interface LinearModel {
  terms: Term[];
  intercept: number;
}

/** A subtree that a learner has in mind. It is a leaf unless there is something `below`. */
export interface Plan {
  split?: Split;
  below?: Plan[];
}

/** How a network rated the splits open to one node. Scores are shares of 1 over the whole node, and a gain is a share of its impurity. */
export interface SplitScores {
  columns: {
    column: string;
    cuts: { leftShare: number; threshold?: number; score: number; gain?: number }[];
  }[];
  /** The score of not splitting. */
  stop?: number;
  /** The split with the best one-step Gini gain, for contrast. */
  greedy: { split: Split; leftShare: number };
  /** What was foreseen below the split that was taken, and below that one. */
  plans?: { network?: Plan; greedy: Plan };
}

/** A class, as its position in the tree's `classes`, and its rows or their weight. Classes without rows are left out. */
export type Tally = [label: number, rows: number][];

export interface TreeNode {
  /**
   * Training rows that reach the node. C4.5 shares a row with a missing value between branches, so it may be
   * a fraction.
   */
  rows: number;
  /** In a tree with a `weight` column: what those rows weigh. Its counts, mean and deviation then go by weight. */
  weight?: number;
  /** The class, or for regression the mean, that the node predicts if it is a leaf. */
  prediction: string | number;
  /** Classification: training rows, or their weight, for each of the tree's `classes`. */
  counts?: number[];
  /** In format 2, a leaf stores this in place of `counts`, and a split stores neither. */
  tally?: Tally;
  /** Regression: the standard deviation of the node's training targets. */
  deviation?: number;
  /** A regression leaf with this model uses it in place of `prediction`. */
  linear?: LinearModel;
  split?: Split;
  /** Positions in the tree's `nodes`. Present exactly when `split` is. */
  children?: number[];
  scores?: SplitScores;
  /** A person has locked this split, so no edit changes or removes it. */
  locked?: true;
  /** A person has set this leaf's `prediction`, which then need not follow from its rows. */
  labelled?: true;
  /** What a person calls this leaf's rows. */
  name?: string;
}

/** Where a branch-and-bound search stood. Objectives are training error rate + a penalty for each leaf. */
export interface SearchBounds {
  lower: number;
  upper: number;
  /** Work done, in the units of the `budget` option. */
  work: number;
}

export interface SearchReport extends SearchBounds {
  /** True only when the bounds met. */
  optimal: boolean;
  /** Which trees were searched, and for what objective, in words. */
  searched: string;
  /** The bounds as they closed. */
  history: SearchBounds[];
}

/** What a learner has to say about one fit. Nothing here changes a prediction. */
export interface FitReport {
  warnings?: string[];
  /** What `maxDepth: "auto"` settled on. */
  chosen?: Record<string, number>;
  search?: SearchReport;
  /** An iterative learner's objective at the start and after each pass. */
  objectiveByPass?: number[];
  /** The name of the network that chose the splits. */
  model?: string;
}

/** The `learner` of a tree that a person has edited. */
export const EDITED = "edited";

/** Plain JSON, the same for every learner, in the user's own units and words. */
export interface Tree extends Framing {
  /** 2 where a count for each class in each node would take far more room than the rows. */
  format: 1 | 2;
  learner: string;
  options: Record<string, string | number | boolean>;
  task: Task;
  target: ColumnSchema;
  /** Empty for regression. */
  classes: string[];
  /** The column that said how much each training row matters. */
  weight?: string;
  /** Only in stored trees: what a row of each class counted for in training. Probabilities use it too. */
  classWeights?: number[];
  /** What it costs to get a row of each class wrong. Nodes predict the cheapest class; counts and probabilities stay real. */
  costs?: number[];
  /** The class that the tree is meant to catch. Its leaves are shown and worded by that class's rate. */
  positive?: string;
  /** The columns that the learner was offered. Predicting needs only those that the nodes use. */
  columns: ColumnSchema[];
  /** In preorder from the root. A flat list, because a tree can be deeper than the call stack. */
  nodes: TreeNode[];
  report?: FitReport;
}
