import { growAtDepth } from "../../core/auto-depth.ts";
import { entropyFor } from "../../core/entropy.ts";
import { growGreedily } from "../../core/grow.ts";
import { MIN_LEAF } from "../../core/options.ts";
import { defineLearner } from "../../define.ts";
import { branchPerLevel } from "./multiway.ts";

export const id3 = defineLearner({
  id: "id3",
  label: "ID3",
  description: "Takes the split with the most information gain, one node at a time.",
  advice: "For teaching information gain. Its trees are mostly CART's.",
  family: "greedy",
  usesEntropy: true,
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
  grow(data, options, context) {
    const { minLeaf, maxLeaves, multiway } = options;
    const splitCategory = multiway ? branchPerLevel : undefined;
    return growAtDepth(data, options, context, async (rows, maxDepth, part) => ({
      root: await growGreedily(
        rows,
        { criterion: entropyFor(rows.target), maxDepth, minLeaf, maxLeaves, splitCategory },
        part,
      ),
    }));
  },
});
