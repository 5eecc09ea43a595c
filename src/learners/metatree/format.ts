/**
 * The network's inputs: `cuts[node, column, cut, channel]` and `node[node, channel]`. Gains and shares are of the
 * node's weight, and are over real and synthetic rows pooled unless they are named real. The gains come first.
 */
export const CHANNELS = {
  cuts: [
    "realGiniGain",
    "realAccuracyGain",
    "stepAccuracyGain",
    "stepBrierGain",
    "stepGiniGain",
    "localGain",
    "nextGiniGain",
    "pairedGain",
    // These are zero until the cut has a plan.
    "nextAccuracyGain",
    "planAccuracyGain",
    "planBrierGain",
    "planGiniGain",
    "planRealAccuracyGain",
    "planRealGiniGain",
    "planFullness",

    "leftShare",
    "binShare",
    "width",
    "refined",
    "onlyMissing",
    "category",
    "logLevels",
    "logCuts",
    "missingShare",
    /** 1 for a cut, and 0 for padding. */
    "live",
  ],
  node: [
    "logRows",
    "depthLeft",
    "gini",
    "majorityShare",
    "logClasses",
    "logColumns",
    "teacherSkill",
    "teacherShare",
    "regression",
    "ranking",
    "logKurtosis",
    "logWeightSpread",
    "logMinLeaf",
    "leafShare",
  ],
} as const;

export const CUT_CHANNELS = CHANNELS.cuts.length;

/** Each channel's place among a cut's. */
export const CUT = Object.fromEntries(CHANNELS.cuts.map((name, place) => [name, place])) as Record<
  (typeof CHANNELS.cuts)[number],
  number
>;

/** What the network is told of one node. It depends on the order of values only, never on their units. */
export interface Evidence {
  columns: number;
  /** `[column][cut][channel]` */
  cuts: Float32Array;
  node: Record<(typeof CHANNELS.node)[number], number>;
}

/** What the network can be asked, in the order of the `job` input's values. */
export const JOBS = ["teach", "propose", "judge"] as const;

/** The network gives this many numbers for each cut, and then as many for the node. */
export const OUTPUTS = 3;

export const INPUT_NAMES = [...Object.keys(CHANNELS), "job"];
