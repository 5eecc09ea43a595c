import { type Feature, isCategory } from "../../table/dataset.ts";
import { breaksAlong } from "../../table/orders.ts";
import { sortedRows } from "../../table/subset.ts";
import { routerFor } from "../../tree/route.ts";
import type { Split } from "../../tree/tree.ts";
import { firstIndexWhere } from "../core/bisect.ts";
import type { ColumnTest } from "../core/splitters/column-test.ts";
import { countKnown } from "../core/splitters/splits.ts";

/**
 * A column's sorted rows, cut into blocks whose class weights can stand in for the rows themselves. Equal
 * values share a block, a category has one block for each level that occurs, and missing values come last.
 */
export interface BlockedColumn {
  /** Its place among the columns. */
  index: number;
  feature: Feature;
  order: Int32Array;
  /** 1 at each position in `order` whose value differs from the one before. */
  isCut: Uint8Array;
  /** Where each block starts in `order`, and then the row count. The last block holds any missing values. */
  starts: Int32Array;
  known: number;
}

export function blockColumn(feature: Feature, index: number, blockSize: number): BlockedColumn {
  const order = sortedRows(feature);
  const size = isCategory(feature) ? 1 : blockSize;
  const known = countKnown(feature.values, order);
  const isCut = breaksAlong(order, feature.values, known);
  isCut[0] = isCut[known] = 1;
  const starts = [0];
  for (let start = 0; start < known; starts.push(start)) {
    const furthest = isCut.lastIndexOf(1, Math.min(start + size, known));
    start = furthest > start ? furthest : isCut.indexOf(1, start + 1);
  }
  return { index, feature, order, isCut, starts: Int32Array.from([...starts, order.length]), known };
}

/** The blocks of a category that hold rows. */
export function occupiedBlocks({ starts }: BlockedColumn): number[] {
  return [...starts.keys()].filter((block) => starts[block] < starts[block + 1]);
}

/** A test on one column: the stretches of that column's order which it sends left. */
export interface Cut {
  column: BlockedColumn;
  stretches: [start: number, end: number][];
}

/** Sends left the values before `position` in the column's order. */
export function thresholdCut(column: BlockedColumn, position: number, missingLeft: boolean): Cut {
  const stretches: Cut["stretches"] = [[0, position]];
  if (missingLeft) stretches.push([column.known, column.order.length]);
  return { column, stretches };
}

/** Sends left the levels, or the missing values, that the given blocks of a category hold. */
export function subsetCut(column: BlockedColumn, blocks: Iterable<number>): Cut {
  const { starts } = column;
  return { column, stretches: Array.from(blocks, (block) => [starts[block], starts[block + 1]]) };
}

/** The cut that sends left what a two-way split on this column sends to its first child. */
export function cutOfSplit(column: BlockedColumn, split: Split): Cut {
  const { feature, order, starts, known } = column;
  const router = routerFor(split, () => feature);
  const isLeft = (position: number): boolean => position < order.length && router(order[position]) === 0;
  if (!isCategory(feature)) {
    const position = firstIndexWhere(known, (position) => !isLeft(position));
    return thresholdCut(column, position, isLeft(known));
  }
  const blocks = occupiedBlocks(column).filter((block) => isLeft(starts[block]));
  return subsetCut(column, blocks);
}

export function testOfCut({ column: { feature, order }, stretches }: Cut): ColumnTest {
  const isLeft = new Uint8Array(order.length);
  for (const [start, end] of stretches) for (let i = start; i < end; i++) isLeft[order[i]] = 1;
  return { feature, goesLeft: (row) => isLeft[row] === 1 };
}
