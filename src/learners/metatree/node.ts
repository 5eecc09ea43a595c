import { seededRandom } from "../../core/random.ts";
import { allRows, type ClassTarget, type Dataset, subset } from "../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import type { Split } from "../../tree/tree.ts";
import { FITTING_EFFORT } from "./effort.ts";
import type { SyntheticRows } from "./teacher/gains.ts";
import { synthesiseRows } from "./teacher/synthesise.ts";

/** A place in a growing tree that has yet to be split. */
export interface Node {
  data: Dataset<ClassTarget>;
  depthLeft: number;
  maxCuts: number;
  /** The fewest rows, whatever they weigh, that a split may leave on a side. */
  minLeaf: number;
  synthetic: SyntheticRows;
}

export function rootNode(
  data: Dataset<ClassTarget>,
  depth: number,
  seed: number,
  effort = FITTING_EFFORT,
): Node {
  const teacher = synthesiseRows(data, effort.syntheticRows, seededRandom(seed));
  return {
    data,
    depthLeft: depth,
    maxCuts: effort.cuts,
    minLeaf: 1,
    synthetic: { teacher, rows: allRows(teacher.rows) },
  };
}

export function childNodes(node: Node, split: Split): Node[] {
  const { teacher, rows } = node.synthetic;
  const parts = partitionRows(rows.slice(), routerFor(split, teacher.lookup), 2);
  return sidesOf(node.data, split).map((side, child) => ({
    ...node,
    data: side,
    depthLeft: node.depthLeft - 1,
    synthetic: { teacher, rows: parts[child] },
  }));
}

export function sidesOf(data: Dataset<ClassTarget>, split: Split): Dataset<ClassTarget>[] {
  const router = routerFor(split, featureLookup(data.features));
  return partitionRows(allRows(data.rows), router, 2).map((rows) => subset(data, rows));
}
