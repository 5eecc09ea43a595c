import { seededRandom } from "../../core/random.ts";
import { allRows, type Dataset, subset } from "../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import type { Split } from "../../tree/tree.ts";
import { type EvidenceEffort, FITTING_EFFORT } from "./effort.ts";
import { type Teacher, trainTeacher } from "./teacher/teacher.ts";
import { withFitWeights } from "./weights.ts";

/** The room that a tree or a subtree has. */
export interface GrowthLimits {
  depth: number;
  maxLeaves?: number;
  /** The fewest rows, whatever they weigh, that a split may leave on a side. */
  minLeaf?: number;
}

export interface Growth extends GrowthLimits {
  seed: number;
  effort?: EvidenceEffort;
}

/** A place in a growing tree that has yet to be split. */
export interface GrowingNode extends Required<GrowthLimits> {
  data: Dataset;
  /** The levels to plan for: as many of `depth` as the leaves can fill. */
  depthLeft: number;
  maxCuts: number;
  /** With those of its synthetic rows that reach the node. */
  teacher?: Teacher;
}

export function rootNode(
  given: Dataset,
  { depth, seed, maxLeaves = Infinity, minLeaf = 1, effort = FITTING_EFFORT }: Growth,
): GrowingNode {
  const data = withFitWeights(given);
  const teacher = trainTeacher(data, effort.syntheticRows, seededRandom(seed));
  return { data, ...room(depth, maxLeaves), minLeaf, maxCuts: effort.cuts, teacher };
}

export function childNodes(node: GrowingNode, split: Split): GrowingNode[] {
  const { teacher } = node;
  const synthetic = teacher ? partitionRows(teacher.rows.slice(), routerFor(split, teacher.lookup), 2) : [];
  return sidesOf(node.data, split).map((data, side) => ({
    ...node,
    // The other side takes one leaf at least.
    ...room(node.depth - 1, node.maxLeaves - 1),
    data,
    teacher: teacher && { ...teacher, rows: synthetic[side] },
  }));
}

function room(depth: number, maxLeaves: number): Pick<GrowingNode, "depth" | "maxLeaves" | "depthLeft"> {
  return { depth, maxLeaves, depthLeft: Math.min(depth, Math.round(Math.log2(maxLeaves))) };
}

export function sidesOf(data: Dataset, split: Split): Dataset[] {
  const router = routerFor(split, featureLookup(data.features));
  return partitionRows(allRows(data.rows), router, 2).map((rows) => subset(data, rows));
}
