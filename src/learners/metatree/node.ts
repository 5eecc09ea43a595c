import { allRows, type Dataset } from "../../table/dataset.ts";
import { subset } from "../../table/subset.ts";
import { type FeatureLookup, featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import type { Split } from "../../tree/tree.ts";
import { ANY_MEAN, Bounds } from "../core/monotone/bounds.ts";
import type { Outcomes } from "./outcomes.ts";
import { withFitWeights } from "./weights.ts";

/** The room that a tree or a subtree has. */
export interface GrowthLimits {
  depth: number;
  maxLeaves?: number;
  /** The fewest rows, whatever they weigh, that a split may leave on a side. */
  minLeaf?: number;
}

/**
 * Rows synthesised from the whole training set, and labelled by a Gaussian process. They lend a node what the rows
 * outside it know: which columns matter, and where the boundary runs.
 */
export interface Teacher {
  rows: Int32Array;
  /** The synthetic rows' values in one column. */
  lookup: FeatureLookup;
  /** For `weightAt`: how heavy each one is, for its class. */
  weights: Float64Array;
  /** `[row][class]` masses of the classes in `outcomes`, or a number's amounts on its scale. */
  predictions: Float32Array;
  outcomes: Outcomes;
  /** How many real rows a synthetic one counts as. */
  worth: number;
  /** The variance of its predictions, as a share of the target's. */
  skill: number;
}

/** A place in a growing tree that has yet to be split. */
export interface GrowingNode extends Required<GrowthLimits> {
  data: Dataset;
  /** The levels to plan for: as many of `depth` as the leaves can fill. */
  depthLeft: number;
  /** With those of its synthetic rows that reach the node. */
  teacher?: Teacher;
}

export function rootNode(
  data: Dataset,
  { depth, maxLeaves = Infinity, minLeaf = 1 }: GrowthLimits,
): GrowingNode {
  return { data: withFitWeights(data), ...room(depth, maxLeaves), minLeaf };
}

export function childNodes(node: GrowingNode, split: Split): GrowingNode[] {
  const { teacher } = node;
  const synthetic = teacher ? partitionRows(teacher.rows.slice(), routerFor(split, teacher.lookup), 2) : [];
  return withRanges(node.data, split, splitRows(node.data, split)).map((data, side) => ({
    ...node,
    // The other side takes one leaf at least.
    ...room(node.depth - 1, node.maxLeaves - 1),
    data,
    teacher: teacher && { ...teacher, rows: synthetic[side] },
  }));
}

/** Under directions, each part with the range that the split leaves for its leaves. */
function withRanges(whole: Dataset, split: Split, parts: Dataset[]): Dataset[] {
  const spans = parts.map((part) => Bounds.of(part)?.spanOf(allRows(part.rows)) ?? ANY_MEAN);
  const below = Bounds.of(whole)?.below(split, spans);
  return parts.map((part, side) =>
    below && part.bounded ? { ...part, bounded: { ...part.bounded, range: below[side].range } } : part,
  );
}

function room(depth: number, maxLeaves: number): Pick<GrowingNode, "depth" | "maxLeaves" | "depthLeft"> {
  return { depth, maxLeaves, depthLeft: Math.min(depth, Math.round(Math.log2(maxLeaves))) };
}

export function splitRows(data: Dataset, split: Split): Dataset[] {
  const router = routerFor(split, featureLookup(data.features));
  return partitionRows(allRows(data.rows), router, 2).map((rows) => subset(data, rows));
}
