import { seededRandom } from "../../core/random.ts";
import { allRows, type Dataset, subset } from "../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import type { Split } from "../../tree/tree.ts";
import { FITTING_EFFORT } from "./effort.ts";
import { FORMAT } from "./format.ts";
import type { Teacher } from "./teacher/teacher.ts";

/** The room that a tree or a subtree has. */
export interface Limits {
  depth: number;
  maxLeaves?: number;
  /** The fewest rows, whatever they weigh, that a split may leave on a side. */
  minLeaf?: number;
}

/** A place in a growing tree that has yet to be split. */
export interface Node extends Required<Limits> {
  data: Dataset;
  /** The levels to plan for: as many of `depth` as the leaves can fill. */
  depthLeft: number;
  maxCuts: number;
  teacher: Teacher;
  /** Those of the teacher's rows that reach the node. */
  syntheticRows: Int32Array;
}

export function rootNode(
  data: Dataset,
  { depth, maxLeaves = Infinity, minLeaf = 1 }: Limits,
  seed: number,
  { format = FORMAT, effort = FITTING_EFFORT } = {},
): Node {
  const teacher = format.teach(data, effort.syntheticRows, seededRandom(seed));
  const syntheticRows = allRows(teacher.rows);
  return { data, ...room(depth, maxLeaves), minLeaf, maxCuts: effort.cuts, teacher, syntheticRows };
}

export function childNodes(node: Node, split: Split): Node[] {
  const parts = partitionRows(node.syntheticRows.slice(), routerFor(split, node.teacher.lookup), 2);
  return sidesOf(node.data, split).map((data, side) => ({
    ...node,
    // The other side takes one leaf at least.
    ...room(node.depth - 1, node.maxLeaves - 1),
    data,
    syntheticRows: parts[side],
  }));
}

function room(depth: number, maxLeaves: number): Pick<Node, "depth" | "maxLeaves" | "depthLeft"> {
  return { depth, maxLeaves, depthLeft: Math.min(depth, Math.round(Math.log2(maxLeaves))) };
}

export function sidesOf(data: Dataset, split: Split): Dataset[] {
  const router = routerFor(split, featureLookup(data.features));
  return partitionRows(allRows(data.rows), router, 2).map((rows) => subset(data, rows));
}
