import type { Random } from "../../core/random.ts";
import type { Dataset, Task } from "../../table/dataset.ts";
import { teachSmoothly } from "./teacher/smooth.ts";
import type { Teacher } from "./teacher/teacher.ts";

/** What a network is told. A model file is tied to the format that it was trained on. */
export interface Format {
  tasks: readonly Task[];
  /** The names of the figures in each input, in order. Gains come first. Gains and shares are of the node's weight. */
  channels: { cuts: string[]; columns: string[]; node: string[]; task?: string[] };
  teach(data: Dataset, syntheticRows: number, random: Random): Teacher;
}

export const FORMAT: Format = {
  tasks: ["classification", "regression"],
  channels: {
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
  },
  teach: teachSmoothly,
};

/** The names of a network's inputs, which tell the formats apart. */
export function inputNamesOf({ channels }: Format): string[] {
  return [...Object.keys(channels), "live"];
}
