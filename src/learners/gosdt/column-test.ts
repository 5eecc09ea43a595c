import { type Feature, isCategory } from "../../table/dataset.ts";
import type { Split } from "../../tree/tree.ts";
import { categorySplit, largestChild, missingSplit, thresholdSplit } from "../shared/splits.ts";
import { type BlockedColumn, rowsOfBlock } from "./blocks.ts";

/** A way to part the training rows by one column. */
export interface ColumnTest {
  feature: Feature;
  goesLeft(row: number): boolean;
}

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

/** The split that parts `rows` as the test does, though perhaps with its sides swapped. */
export function splitOfTest({ feature, goesLeft }: ColumnTest, rows: Int32Array): Split {
  const hasLevels = isCategory(feature);
  const sizes = [0, 0];
  const codes = [new Set<number>(), new Set<number>()];
  let missingRows = 0;
  let missingSide = 0;
  let low = -Infinity;
  let high = Infinity;
  for (let i = 0; i < rows.length; i++) {
    const value = feature.values[rows[i]];
    const side = goesLeft(rows[i]) ? 0 : 1;
    if (Number.isNaN(value)) {
      missingRows++;
      missingSide = side;
      continue;
    }
    sizes[side]++;
    if (hasLevels) codes[side].add(value);
    else if (side === 0) low = Math.max(low, value);
    else high = Math.min(high, value);
  }
  if (sizes.includes(0)) return missingSplit(feature);

  sizes[missingSide] += missingRows;
  const larger = largestChild(sizes);
  const missing = missingRows > 0 ? missingSide : larger;
  if (!hasLevels) return thresholdSplit(feature, low, high, missing);
  return categorySplit(feature, [[...codes[0]], [...codes[1]]], missing, larger);
}
