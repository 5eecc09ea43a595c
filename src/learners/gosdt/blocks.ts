import { type Feature, isCategory, sortedRows } from "../../table/dataset.ts";
import { canCut, countKnown } from "../shared/splits.ts";

/**
 * A column's sorted rows, cut into blocks whose class counts can stand in for the rows themselves. Equal
 * values share a block, a category has one block for each level that occurs, and missing values come last.
 */
export interface BlockedColumn {
  feature: Feature;
  order: Int32Array;
  /** 1 at each position in `order` whose value differs from the one before. */
  isCut: Uint8Array;
  /** Where each block starts in `order`, and then the row count. The last block holds any missing values. */
  starts: Int32Array;
  /** 1 for each block that holds more than one value. */
  isMixed: Uint8Array;
  hasMissing: boolean;
}

export function blockColumn(feature: Feature, blockSize: number): BlockedColumn {
  const { values } = feature;
  const order = sortedRows(feature);
  const size = isCategory(feature) ? 1 : blockSize;
  const isCut = new Uint8Array(order.length + 1);
  const starts: number[] = [];
  const isMixed: number[] = [];
  const known = countKnown(values, order);
  for (let start = 0, end = 1; start < known; start = end++) {
    const value = values[order[start]];
    while (end < known && !canCut(value, values[order[end]])) end++;
    isCut[start] = 1;
    if (start > 0 && end - starts[starts.length - 1] <= size) {
      isMixed[isMixed.length - 1] = 1;
    } else {
      starts.push(start);
      isMixed.push(0);
    }
  }
  isCut[known] = 1;
  starts.push(known, order.length);
  isMixed.push(0);
  return {
    feature,
    order,
    isCut,
    starts: Int32Array.from(starts),
    isMixed: Uint8Array.from(isMixed),
    hasMissing: known < order.length,
  };
}

export function blockCount(column: BlockedColumn): number {
  return column.starts.length - 1;
}

export function rowsOfBlock({ order, starts }: BlockedColumn, block: number): Int32Array {
  return order.subarray(starts[block], starts[block + 1]);
}
