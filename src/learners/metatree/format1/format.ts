import type { Format } from "../format.ts";
import { teachByBoosting } from "./teacher.ts";

/**
 * What the first release's model files read. On up to `LARGE_NODE` rows they grow the trees that they always did.
 * The lists repeat some of the current format's on purpose: they must not change when that does.
 */
export const FORMAT_1: Format = {
  tasks: ["classification"],
  channels: {
    cuts: [
      "giniGain",
      "entropyGain",
      "accuracyGain",
      "smoothGiniGain",
      "aheadGiniGain",
      "aheadAccuracyGain",
      "likelihoodGain",
      "expectedAccuracyGain",
      "smoothAheadGiniGain",
      "smoothExpectedAccuracyGain",
      "teacherGiniGain",
      "teacherAccuracyGain",
      "teacherAheadGiniGain",
      "teacherAheadAccuracyGain",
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
      "logTeacherRows",
    ],
  },
  teach: teachByBoosting,
};
