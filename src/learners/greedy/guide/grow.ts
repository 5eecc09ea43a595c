import type { Dataset, Target } from "../../../table/dataset.ts";
import type { GrowthRules } from "../../core/growth/grower.ts";
import { growPruned, type PruningOptions } from "../../core/pruning/grow-pruned.ts";
import type { CandidateSplit, NodeSearch, SplitChooser } from "../../core/splitters/search.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { splitForPair } from "./interaction.ts";
import { type ColumnRanking, NodeTests } from "./node-tests.ts";

/** Finds a split on a sum of columns that scores above `floor`. */
export type LinearSplitter = (
  node: NodeSearch,
  tests: NodeTests,
  ranking: ColumnRanking,
  floor: number,
) => Promise<CandidateSplit | undefined>;

/** A tree in the style of GUIDE (Loh 2002, 2009), pruned on request by ten folds and half a standard error. */
export function grow<T extends Target>(
  data: Dataset<T>,
  options: PruningOptions,
  context: FitContext,
  linearSplitterFor?: (data: Dataset<T>) => LinearSplitter,
): Promise<Grown> {
  const rulesFor = (rows: Dataset<T>): GrowthRules => ({
    chooseSplit: chooserByTests(rows, linearSplitterFor?.(rows)),
  });
  return growPruned(
    data,
    options,
    { rulesFor, measure: "loss", folds: { count: 10 }, standardErrors: 0.5 },
    context,
  );
}

/**
 * Splits the most significant column. If none is significant alone, a significant pair comes first. A linear split,
 * where those are allowed, must score higher than that choice.
 */
function chooserByTests(data: Dataset, splitLinearly?: LinearSplitter): SplitChooser {
  return async (node) => {
    const tests = new NodeTests(data, node);
    const ranking = await tests.mainEffects();
    const pair = ranking.isSignificant ? undefined : await tests.interaction(ranking);
    let best = pair && (await splitForPair(data, pair, node, tests));
    // A least leaf size can leave a column with no split.
    for (const column of ranking.columns) best ??= node.bestOf(column);
    return (best && (await splitLinearly?.(node, tests, ranking, best.score))) ?? best;
  };
}
