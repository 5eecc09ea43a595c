import { defineLearner } from "../../define.ts";
import { CONFIDENCE, MIN_BRANCH } from "../c45/options.ts";

export const c50 = defineLearner({
  id: "c50",
  label: "C5.0",
  description:
    "C4.5's successor: levels that act alike share a branch, and a last pass prunes the whole tree.",
  advice: "For C4.5's kind of tree with fewer leaves, above all on categories with many levels.",
  record: { classes: -0.1, ranking: -1.4, share: -0.6, recall: -2.6 },
  family: "greedy",
  usesEntropy: true,
  tasks: ["classification"],
  onByDefault: false,
  options: [
    CONFIDENCE,
    MIN_BRANCH,
    {
      name: "globalPruning",
      label: "Global pruning",
      description: "Give up about one standard error of training accuracy for a smaller tree.",
      type: "boolean",
      default: true,
    },
  ],
  load: () => import("./grow.ts"),
});
