import type { Dataset } from "../../../table/dataset.ts";
import type { CandidateSplit, NodeSearch, SplitChooser } from "../../core/search.ts";
import { splitForPair } from "./interaction.ts";
import { NodeTests, type Ranking } from "./node-tests.ts";

/** Finds a split on a sum of columns that scores above `floor`. */
export type LinearSplitter = (
  node: NodeSearch,
  tests: NodeTests,
  ranking: Ranking,
  floor: number,
) => Promise<CandidateSplit | undefined>;

/**
 * Splits the most significant column. If none is significant alone, a significant pair comes first. A linear split,
 * where those are allowed, must score higher than that choice.
 */
export function chooserByTests(data: Dataset, splitLinearly?: LinearSplitter): SplitChooser {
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
