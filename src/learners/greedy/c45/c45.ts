import { Pacer } from "../../../core/pacer.ts";
import { growAtDepth } from "../../core/auto-depth.ts";
import { stage } from "../../core/progress.ts";
import { defineLearner } from "../../define.ts";
import { Cases } from "./cases.ts";
import { draftOf } from "./draft.ts";
import { Grower } from "./grow.ts";
import { growthOfJ48, pruningOfJ48 } from "./j48.ts";
import { spendLeaves } from "./leaf-budget.ts";
import { CONFIDENCE, MIN_BRANCH } from "./options.ts";
import { pruneTree } from "./prune.ts";

/** C4.5 release 8, with the tolerances, ties and defaults of Weka's J48, and Ting's instance weights for costs. */
export const c45 = defineLearner({
  id: "c45",
  label: "C4.5",
  description: "Splits by gain ratio, with a branch for each level, then prunes what is unlikely to hold up.",
  advice: "For categories and missing values, and a tree that sizes itself.",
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
  grow(data, options, context) {
    return growAtDepth(data, options, context, async (rows, maxDepth, part) => {
      const cases = new Cases(rows, options.minLeaf);
      const room = { levels: maxDepth, leaves: options.maxLeaves };
      const grower = new Grower(cases, growthOfJ48(cases, options.minBranch), part.signal);
      const root = await grower.grow(room, stage(part, 0, 0.9));
      const pruning = pruningOfJ48(options.confidence, options.raising);
      if (!options.unpruned) await pruneTree(root, cases, room, pruning, new Pacer(part.signal));
      const draft = draftOf(root, rows.features);
      if (options.maxLeaves < Infinity) spendLeaves(draft, options.maxLeaves, cases.classWeights);
      part.onProgress?.({ done: 1 });
      return { root: draft, keepsCuts: true };
    });
  },
});
