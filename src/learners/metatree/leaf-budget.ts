import { sum } from "../../core/sum.ts";
import { allRows, type Dataset } from "../../table/dataset.ts";
import { countClasses, type Draft, summariseNumbers } from "../../tree/assemble.ts";
import { Partitioner } from "../core/growth/partitioner.ts";
import { pruneToLeaves } from "../core/pruning/best-subtree.ts";
import { ACCURACY_WEIGHT } from "./kernels/plan.ts";

/** What some rows lose as one leaf: their squared error, or the weight of their errors smoothed by their Brier score. */
export function leafLoss({ target, rows: count }: Dataset, rows = allRows(count)): number {
  if (target.task === "regression") {
    const { weight, deviation } = summariseNumbers(target, rows);
    return weight * deviation ** 2;
  }
  const masses = countClasses(target, rows);
  const weight = sum(masses);
  // One row is pure by default. Its whole weight is more than splitting it off can gain, unless a prediction changes.
  const brier = rows.length === 1 ? weight : weight - sum(masses.map((mass) => mass * mass)) / weight;
  return ACCURACY_WEIGHT * (weight - Math.max(...masses)) + (1 - ACCURACY_WEIGHT) * brier;
}

/** Cuts a tree back, in place, to its best subtree of at most `maxLeaves` leaves. */
export function keepBestLeaves(root: Draft, data: Dataset, maxLeaves: number): void {
  if (maxLeaves === Infinity) return;
  const visits = new Partitioner(data).visits(root, allRows(data.rows));
  const losses = new Map(visits.map(({ node, rows }) => [node, leafLoss(data, rows)]));
  pruneToLeaves(
    root,
    maxLeaves,
    (draft) => losses.get(draft) as number,
    (draft) => Object.assign(draft, { split: undefined, children: undefined, scores: undefined }),
  );
}
