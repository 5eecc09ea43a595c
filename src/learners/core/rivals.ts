import { allRows, type Dataset } from "../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import { branchCount } from "../../tree/shape.ts";
import { shortThreshold } from "../../tree/short-cuts.ts";
import type { Split } from "../../tree/tree.ts";
import type { FitContext } from "../learner.ts";
import type { Criterion } from "./criterion.ts";
import { growGreedily } from "./grow.ts";
import { asRanks, inLevels } from "./ordered.ts";

/** Each column's best two-way split of all the rows, as a greedy learner would word it. Some columns have none. */
export async function bestByColumn(
  data: Dataset,
  rules: { criterion: Criterion; minLeaf: number },
  context: FitContext,
): Promise<Split[]> {
  const splits: Split[] = [];
  await growGreedily(
    asRanks(data),
    {
      ...rules,
      maxDepth: 1,
      async chooseSplit({ bestOf, pacer, rows }) {
        for (const [column, feature] of data.features.entries()) {
          if (pacer.due) await pacer.pause();
          const best = bestOf(column);
          const split = best && inLevels(best.split, feature.schema);
          if (split) splits.push(split.kind === "threshold" ? shortThreshold(split, feature, rows) : split);
        }
        return undefined;
      },
    },
    context,
  );
  return splits;
}

/** The impurity that is left once the rows are parted by a split, or with none, before. */
export function impurityAfter(split: Split | undefined, data: Dataset, criterion: Criterion): number {
  const rows = allRows(data.rows);
  const parts = split
    ? partitionRows(rows, routerFor(split, featureLookup(data.features)), branchCount(split))
    : [rows];
  return parts.reduce((sum, part) => sum + (part.length > 0 ? criterion.enter(part).cost : 0), 0);
}
