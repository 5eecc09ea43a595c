import { Pacer } from "../../core/pacer.ts";
import { defineLearner } from "../define.ts";
import { growAtDepth } from "../shared/auto-depth.ts";
import { stage } from "../shared/progress.ts";
import { Cases } from "./cases.ts";
import { draftOf } from "./draft.ts";
import { growTree } from "./grow.ts";
import { spendLeaves } from "./leaf-budget.ts";
import { pruneTree } from "./prune.ts";

/** C4.5 release 8, with the tolerances, ties and defaults of Weka's J48, and Ting's instance weights for costs. */
export const c45 = defineLearner({
  id: "c45",
  label: "C4.5",
  description: "Splits by gain ratio, with a branch for each level, then prunes what is unlikely to hold up.",
  family: "greedy",
  tasks: ["classification"],
  options: [
    {
      name: "confidence",
      label: "Pruning confidence",
      description: "Lower values prune harder (J48's -C).",
      type: "number",
      default: 0.25,
      min: 0.001,
      max: 0.5,
    },
    {
      name: "minBranch",
      label: "Smallest branch",
      description: "A split needs two branches with at least this many rows (J48's -M).",
      type: "number",
      default: 2,
      min: 1,
      integer: true,
    },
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
      const root = await growTree(cases, { ...options, maxDepth }, stage(part, 0, 0.9));
      if (!options.unpruned) await pruneTree(root, cases, options, new Pacer(part.signal));
      const draft = draftOf(root, rows.features);
      if (options.maxLeaves < Infinity) spendLeaves(draft, options.maxLeaves, cases.classWeights);
      part.onProgress?.({ done: 1 });
      return { root: draft };
    });
  },
});
