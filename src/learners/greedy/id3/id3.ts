import { MIN_LEAF } from "../../core/options.ts";
import { defineLearner } from "../../define.ts";

export const id3 = defineLearner({
  id: "id3",
  label: "ID3",
  description: "Takes the split with the most information gain, one node at a time.",
  advice: "For teaching information gain. Its trees are mostly CART's.",
  record: { classes: 0.2, ranking: -0.1, share: -0.1, recall: -0.3 },
  family: "greedy",
  usesEntropy: true,
  keepsDirections: true,
  tasks: ["classification"],
  options: [
    MIN_LEAF,
    {
      name: "multiway",
      label: "A branch for each level",
      description:
        "Give each level of a category its own branch, as Quinlan did, instead of making two groups.",
      type: "boolean",
      default: false,
    },
  ],
  load: () => import("./grow.ts"),
});
