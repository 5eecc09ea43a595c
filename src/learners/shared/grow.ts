import { Pacer } from "../../core/pacer.ts";
import { allRows, type Dataset, isCategory } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import type { FitContext } from "../learner.ts";
import { bestSubset } from "./best-subset.ts";
import { bestThreshold } from "./best-threshold.ts";
import type { Criterion } from "./criterion.ts";
import { FilteredOrders, PartitionedOrders, type Span } from "./node-orders.ts";
import { GrowthMeter } from "./progress.ts";
import type { CandidateSplit, Splitter } from "./search.ts";

export interface GreedyNode extends Draft {
  /** The node's impurity as a leaf, times its share of the training weight. */
  cost: number;
  children?: GreedyNode[];
}

export interface GrowthRules {
  criterion: Criterion;
  /** May be infinite. */
  maxDepth: number;
  minLeaf: number;
  /** Splits a category. The default parts its levels in two. */
  splitCategory?: Splitter;
}

interface Pending extends Span {
  node: GreedyNode;
  depth: number;
}

/**
 * Top-down induction: each node takes the split that its criterion scores highest, the first column's on a tie.
 * As in scikit-learn, a split that gains nothing is still taken, since it may open the way to ones that do.
 */
export async function growGreedily(
  data: Dataset,
  rules: GrowthRules,
  context: FitContext,
): Promise<GreedyNode> {
  const { criterion, maxDepth, minLeaf, splitCategory = bestSubset } = rules;
  const { features } = data;
  const lookup = featureLookup(features);
  const pacer = new Pacer(context.signal);
  const meter = new GrowthMeter(data.rows, maxDepth, context);
  const searchesFewNodes = maxDepth <= (splitCategory === bestSubset ? 2 : 1);
  const orders = new (searchesFewNodes ? FilteredOrders : PartitionedOrders)(features, data.rows);

  const root: GreedyNode = { cost: 0 };
  const stack: Pending[] = [{ node: root, depth: 0, start: 0, rows: allRows(data.rows) }];
  for (let pending = stack.pop(); pending; pending = stack.pop()) {
    const { node, depth, rows } = pending;
    const { cost, isPure } = criterion.enter(rows);
    node.cost = cost;
    let best: CandidateSplit | undefined;
    if (!isPure && depth < maxDepth && rows.length >= 2 * minLeaf) {
      orders.enter(pending);
      for (let column = 0; column < features.length; column++) {
        if (pacer.due) await pacer.pause();
        const feature = features[column];
        const search = {
          criterion,
          feature,
          order: orders.sorted(column),
          minLeaf,
          floor: best?.score ?? -Infinity,
        };
        best = (isCategory(feature) ? splitCategory : bestThreshold)(search) ?? best;
        meter.searched(rows.length / features.length, depth);
      }
    }
    if (!best) {
      meter.settled(rows.length, depth);
      continue;
    }

    const { split } = best;
    const parts = partitionRows(
      rows,
      routerFor(split, lookup),
      split.kind === "category" ? split.groups.length : 2,
    );
    let { start } = pending;
    const children = parts.map((part): Pending => {
      start += part.length;
      return { node: { cost: 0 }, depth: depth + 1, start: start - part.length, rows: part };
    });
    node.split = split;
    node.children = children.map((child) => child.node);
    if (depth + 1 < maxDepth) orders.divide(children);
    for (const child of children) stack.push(child);
  }
  return root;
}
