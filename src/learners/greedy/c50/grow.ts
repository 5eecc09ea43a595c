import { Pacer } from "../../../core/pacer.ts";
import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import { growAtDepth } from "../../core/auto-depth.ts";
import { stage } from "../../core/progress.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { Cases } from "../c45/cases.ts";
import { draftOf } from "../c45/draft.ts";
import { Grower } from "../c45/grow.ts";
import { joinLikeLeaves, spendLeaves } from "../c45/leaf-budget.ts";
import { pruneTree } from "../c45/prune.ts";
import { pruneGlobally } from "./global-pruning.ts";
import { growthOfC50 } from "./growth.ts";
import { pruningOfC50 } from "./pruning.ts";

interface Options extends CommonOptions {
  confidence: number;
  minBranch: number;
  globalPruning: boolean;
}

/** One tree of Quinlan's C5.0, with the defaults of R's `C50`. */
export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  const { confidence, minBranch, globalPruning, minLeaf, maxLeaves } = options;
  return growAtDepth(data, options, context, async (rows, maxDepth, part) => {
    const cases = new Cases(rows, minLeaf);
    const room = { levels: maxDepth, leaves: maxLeaves };
    const grower = new Grower(
      cases,
      growthOfC50(cases, minBranch, minLeaf > 1 || maxLeaves < Infinity),
      part.signal,
    );
    const root = await grower.grow(room, stage(part, 0, 0.9));
    await pruneTree(root, cases, room, pruningOfC50(confidence, minBranch, grower), new Pacer(part.signal));
    if (globalPruning) pruneGlobally(root);
    const draft = draftOf(root, rows.features);
    if (maxLeaves < Infinity) spendLeaves(draft, maxLeaves, cases.classWeights);
    else joinLikeLeaves(draft, cases.classWeights);
    part.onProgress?.({ done: 1 });
    return { root: draft, keepsCuts: true };
  });
}
