import { allRows, type Dataset } from "../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import { branchCount } from "../../tree/shape.ts";
import { shortThreshold } from "../../tree/short-cuts.ts";
import type { Split } from "../../tree/tree.ts";
import type { FitContext } from "../learner.ts";
import type { Constraints } from "./constraints.ts";
import type { Criterion } from "./criteria/criterion.ts";
import { Grower } from "./growth/grower.ts";
import { asRanks, inLevels } from "./ordered.ts";
import type { SplitChooser } from "./splitters/search.ts";

/** Each column's best two-way split of all the rows, as a greedy learner would word it. Some columns have none. */
export async function bestByColumn(
  data: Dataset,
  { criterion, ...constraints }: Constraints & { criterion: Criterion },
  context: FitContext,
): Promise<Split[]> {
  const splits: Split[] = [];
  let column = 0;
  const chooseSplit: SplitChooser = async ({ pacer, bestOf }) => {
    if (pacer.due) await pacer.pause();
    return bestOf(column);
  };
  const limits = { ...constraints, maxDepth: 1, maxLeaves: 2 };
  const grower = new Grower(asRanks(data), limits, { criterion, chooseSplit }, context);
  const root = grower.open();
  if (!grower.enter(root)) return [];
  for (; column < data.features.length; column++) {
    const feature = data.features[column];
    const best = await grower.search(root);
    const split = best && inLevels(best.split, feature.schema);
    if (split) splits.push(split.kind === "threshold" ? shortThreshold(split, feature, root.rows) : split);
  }
  return splits;
}

/** The impurity that is left once the rows are split, or with no split, before. */
export function impurityAfter(split: Split | undefined, data: Dataset, criterion: Criterion): number {
  const rows = allRows(data.rows);
  const parts = split
    ? partitionRows(rows, routerFor(split, featureLookup(data.features)), branchCount(split))
    : [rows];
  return parts.reduce((sum, part) => sum + criterion.enter(part).impurity, 0) / data.rows;
}
