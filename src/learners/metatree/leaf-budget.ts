import { allRows, type ClassTarget, type Dataset } from "../../table/dataset.ts";
import { countClasses, type Draft } from "../../tree/assemble.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import { pruneToLeaves } from "../shared/pruning/best-subtree.ts";
import { relativeCosts } from "./costs.ts";
import { purityOf, sumOf } from "./node-classes.ts";

/** The rest of a leaf's worth, here and in training, is its Brier score, which tells apart what accuracy ties. */
export const ACCURACY_WEIGHT = 0.75;

/** The cost of some rows' errors as one leaf, smoothed so that a sharper probability counts for something. */
export function leafLoss(target: ClassTarget, rows = allRows(target.labels.length)): number {
  const costs = relativeCosts(target);
  const counts = countClasses(target.labels, rows, target.classes.length);
  const masses = Float64Array.from(counts, (count, label) => count * (costs?.[label] ?? 1));
  const weight = sumOf(masses);
  // One row is pure by default. Its whole weight is more than parting it can gain, unless a prediction changes.
  const brier = rows.length === 1 ? weight : weight - purityOf(masses);
  return ACCURACY_WEIGHT * (weight - Math.max(...masses)) + (1 - ACCURACY_WEIGHT) * brier;
}

/** Cuts a tree back, in place, to its best subtree of at most `maxLeaves` leaves. */
export function keepBestLeaves(root: Draft, data: Dataset<ClassTarget>, maxLeaves: number): void {
  if (maxLeaves === Infinity) return;
  const lookup = featureLookup(data.features);
  const losses = new Map<Draft, number>();
  const queue = [{ draft: root, rows: allRows(data.rows) }];
  for (const { draft, rows } of queue) {
    losses.set(draft, leafLoss(data.target, rows));
    const { split, children } = draft;
    if (!split || !children) continue;
    const sides = partitionRows(rows, routerFor(split, lookup), 2);
    queue.push(...children.map((child, side) => ({ draft: child, rows: sides[side] })));
  }
  pruneToLeaves(
    root,
    maxLeaves,
    (draft) => losses.get(draft) as number,
    (draft) => Object.assign(draft, { split: undefined, children: undefined, scores: undefined }),
  );
}
