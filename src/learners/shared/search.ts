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
