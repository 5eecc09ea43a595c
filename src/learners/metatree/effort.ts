/** How finely a fit looks. The network takes any number of cuts, so this can differ from its training. */
export interface EvidenceEffort {
  /** The most candidates that one column puts before the network. */
  cuts: number;
  syntheticRows: number;
}

export const FITTING_EFFORT: EvidenceEffort = { cuts: 36, syntheticRows: 4096 };

/**
 * For a tree that is one of many to vote. A teacher trades variance for a bias that all the trees would share,
 * and the vote removes the variance anyway.
 */
export const VOTING_EFFORT: EvidenceEffort = { ...FITTING_EFFORT, syntheticRows: 0 };

/** Every candidate of a training example has a subtree grown below it, which makes cuts costly there. */
export const TRAINING_EFFORT: EvidenceEffort = { cuts: 24, syntheticRows: 2048 };

/** The network is trained with up to this many levels to go, and treats more as this many. */
export const DEEPEST_PLAN = 4;

/** One step is measured on all of a node's rows. What may follow it is measured on a sample of at most this many. */
export const LARGE_NODE = 4096;

/** With so many rows, gains change smoothly along a column, and the peaks are among the candidates anyway. */
export const LARGE_NODE_CUTS = 20;
