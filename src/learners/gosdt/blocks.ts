import { type Feature, isCategory, sortedRows } from "../../table/dataset.ts";
import { breaksAlong } from "../../table/orders.ts";
import { countKnown } from "../core/splits.ts";

/**
 * A column's sorted rows, cut into blocks whose class counts can stand in for the rows themselves. Equal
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

export function blockCount(column: BlockedColumn): number {
  return column.starts.length - 1;
}

export function rowsOfBlock({ order, starts }: BlockedColumn, block: number): Int32Array {
  return order.subarray(starts[block], starts[block + 1]);
}

/** The blocks of a category that hold rows. */
export function occupiedBlocks(column: BlockedColumn): number[] {
  const blocks = Array.from({ length: blockCount(column) }, (_, block) => block);
  return blocks.filter((block) => column.starts[block] < column.starts[block + 1]);
}
