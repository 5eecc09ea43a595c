import type { Pacer } from "../../../core/pacer.ts";
import type { Feature } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import type { Constraints } from "../constraints.ts";
import type { Criterion } from "../criteria/criterion.ts";
import type { Partitioner } from "../growth/partitioner.ts";
import type { Bounds } from "../monotone/bounds.ts";
import type { NodeStats } from "../node.ts";

export interface CandidateSplit {
  split: Split;
  score: number;
}

/** One node, and the searches that any learner may build its choice from. The criterion has entered the node. */
export interface NodeSearch {
  rows: Int32Array;
  stats: NodeStats;
  criterion: Criterion;
  constraints: Constraints;
  /** Set where there are directions to keep to. */
  bounds?: Bounds;
  /** At least 2, and may be infinite. */
  mostChildren: number;
  partitioner: Partitioner;
  pacer: Pacer;
  /** The node's rows by ascending value, missing ones last. Valid until the next call of any method. */
  sorted(column: number): Int32Array;
  /** Visits the columns in order, pausing and reporting progress. */
  eachColumn(visit: (column: number) => void): Promise<void>;
  /** The column's best split, if that scores above the floor. */
  bestOf(column: number, floor?: number): CandidateSplit | undefined;
  /** The best split on any one column, the first column's on a tie. */
  bestOfAll(): Promise<CandidateSplit | undefined>;
}

/** Finds a column's best split, if that scores above the floor. `order` is as `sorted` gives it. */
export type Splitter = (
  node: NodeSearch,
  feature: Feature,
  order: Int32Array,
  floor: number,
) => CandidateSplit | undefined;

/** Decides a node's split, or with none makes it a leaf. */
export type SplitChooser = (node: NodeSearch) => Promise<{ split: Split } | undefined>;
