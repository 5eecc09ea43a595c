/** How hard a fit looks. */
export interface Effort {
  /** How many of a node's cuts get a plan. */
  finalists: number;
  syntheticRows: number;
}

export const FITTING_EFFORT: Effort = { finalists: 16, syntheticRows: 2048 };

/**
 * For a tree that is one of many to vote. A teacher trades variance for a bias that all the trees would share,
 * and the vote removes the variance anyway.
 */
export const VOTING_EFFORT: Effort = { ...FITTING_EFFORT, syntheticRows: 0 };

/** The network is trained with up to this many levels to go, and treats more as this many. */
export const DEEPEST_PLAN = 4;

/** One step is measured on all of a node's rows. What may follow it is measured on a sample of at most this many. */
export const LARGE_NODE = 4096;
