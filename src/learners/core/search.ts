import type { Pacer } from "../../core/pacer.ts";
import type { Feature } from "../../table/dataset.ts";
import type { Split } from "../../tree/tree.ts";
import type { Criterion } from "./criterion.ts";

/** One column at one node. The criterion has entered the node. */
export interface Search {
  criterion: Criterion;
  feature: Feature;
  /** The node's rows by ascending value, missing ones last. */
  order: Int32Array;
  minLeaf: number;
  /** At least 2, and may be infinite. */
  mostChildren: number;
  /** The best score that an earlier column reached. */
  floor: number;
}

export interface CandidateSplit {
  split: Split;
  score: number;
}

/** Finds the column's best split, if that scores above the floor. */
export type Splitter = (search: Search) => CandidateSplit | undefined;

/** One node, and the searches that any learner may build its choice from. The criterion has entered the node. */
export interface NodeSearch {
  rows: Int32Array;
  criterion: Criterion;
  minLeaf: number;
  pacer: Pacer;
  /** The node's rows by ascending value, missing ones last. Valid until the next call of any method. */
  sorted(column: number): Int32Array;
  /** The column's best split, if that scores above the floor. */
  bestOf(column: number, floor?: number): CandidateSplit | undefined;
  /** The best split on any one column, the first column's on a tie. */
  bestOfAll(): Promise<CandidateSplit | undefined>;
}

/** Decides a node's split, or with none makes it a leaf. */
export type SplitChooser = (node: NodeSearch) => Promise<CandidateSplit | undefined>;
