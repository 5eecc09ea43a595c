import { defineLearner } from "../../define.ts";
import { CONFIDENCE, MIN_BRANCH } from "./options.ts";

export const c45 = defineLearner({
  id: "c45",
  label: "C4.5",
  description: "Splits by gain ratio, with a branch for each level, then prunes what is unlikely to hold up.",
  advice: "For categories and missing values, and a tree that sizes itself.",
  record: { classes: 0, ranking: -0.5, share: -0.1, recall: -0.7 },
  family: "greedy",
  usesEntropy: true,
  tasks: ["classification"],
  options: [
    CONFIDENCE,
    MIN_BRANCH,
    {
      name: "unpruned",
      label: "Leave unpruned",
      description: "Keep every split that fixes a training error (J48's -U).",
      type: "boolean",
      default: false,
    },
    {
      name: "raising",
      label: "Subtree raising",
      description: "Let pruning replace a split with its heaviest branch (J48's -S turns this off).",
      type: "boolean",
      default: true,
    },
  ],
  load: () => import("./j48.ts"),
});
