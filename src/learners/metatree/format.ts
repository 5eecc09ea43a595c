/** Figures for the network, by name. */
export type Channels = Record<string, number>;

/**
 * The names of the figures in each of the network's inputs, in order. A model file is tied to those that it was
 * trained on. Gains come first. Gains and shares are of the node's weight.
 */
export const CHANNELS = {
  cuts: [
    "giniGain",
    "entropyGain",
    "accuracyGain",
    "smoothGiniGain",
    "stepAccuracyGain",
    "stepBrierGain",
    "stepGiniGain",
    "nextAccuracyGain",
    "nextGiniGain",
    "planAccuracyGain",
    "planBrierGain",
    "planGiniGain",
    "planRealAccuracyGain",
    "planRealGiniGain",
    "smoothPlanAccuracyGain",
    "smoothPlanGiniGain",
    "planFullness",
    "leftShare",
    "width",
    "labelMargin",
    "refined",
    "onlyMissing",
  ],
  columns: ["category", "logLevels", "logCuts", "missingShare"],
  node: [
    "logRows",
    "depthLeft",
    "gini",
    "majorityShare",
    "logClasses",
    "logColumns",
    "teacherSkill",
    "teacherShare",
  ],
  task: ["regression", "logKurtosis", "logCostSpread", "logMinLeaf", "leafShare"],
};

export const INPUT_NAMES = [...Object.keys(CHANNELS), "live"];
