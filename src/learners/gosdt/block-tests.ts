import type { ColumnTest } from "../shared/column-test.ts";
import { type BlockedColumn, rowsOfBlock } from "./blocks.ts";

/** Sends left the values before `position` in the column's order. */
export function thresholdTest(
  { feature, order }: BlockedColumn,
  position: number,
  missingLeft: boolean,
): ColumnTest {
  const { values } = feature;
  const last = position > 0 ? values[order[position - 1]] : Number.NaN;
  return { feature, goesLeft: (row) => (Number.isNaN(values[row]) ? missingLeft : values[row] <= last) };
}

/** Sends left the levels, or the missing values, that the given blocks of a category hold. */
export function subsetTest(column: BlockedColumn, blocks: Iterable<number>): ColumnTest {
  const { feature } = column;
  const codes = new Set<number>();
  for (const block of blocks) {
    const [row] = rowsOfBlock(column, block);
    if (row !== undefined) codes.add(feature.values[row]);
  }
  return { feature, goesLeft: (row) => codes.has(feature.values[row]) };
}
