import { seededRandom } from "../../core/random.ts";
import { allRows, type ClassTarget, type Dataset, subset } from "../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import type { Split } from "../../tree/tree.ts";
import { FITTING_EFFORT } from "./effort.ts";
import { imagineRows } from "./guide/imagine.ts";
import type { Guidance } from "./guide/opinion.ts";

/** A place in a growing tree that has yet to be split. */
export interface Node {
  data: Dataset<ClassTarget>;
  depthLeft: number;
  maxCuts: number;
  guidance: Guidance;
}

export function rootNode(
  data: Dataset<ClassTarget>,
  depth: number,
  seed: number,
  effort = FITTING_EFFORT,
): Node {
  const guide = imagineRows(data, effort.imaginedRows, seededRandom(seed));
  return { data, depthLeft: depth, maxCuts: effort.cuts, guidance: { guide, rows: allRows(guide.rows) } };
}

export function childNodes(
  { data, depthLeft, maxCuts, guidance: { guide, rows } }: Node,
  split: Split,
): Node[] {
  const imagined = partitionRows(rows.slice(), routerFor(split, guide.lookup), 2);
  return sidesOf(data, split).map((side, child) => ({
    data: side,
    depthLeft: depthLeft - 1,
    maxCuts,
    guidance: { guide, rows: imagined[child] },
  }));
}

export function sidesOf(data: Dataset<ClassTarget>, split: Split): Dataset<ClassTarget>[] {
  const router = routerFor(split, featureLookup(data.features));
  return partitionRows(allRows(data.rows), router, 2).map((rows) => subset(data, rows));
}
