/** How finely a fit looks. The network takes any number of cuts, so this can differ from its training. */
export interface Effort {
  /** The most candidates that one column puts before the network. */
  cuts: number;
  syntheticRows: number;
}

export const FITTING_EFFORT: Effort = { cuts: 36, syntheticRows: 4096 };

/** Every candidate of a training example has a subtree grown below it, which makes cuts dear there. */
export const TRAINING_EFFORT: Effort = { cuts: 24, syntheticRows: 2048 };
