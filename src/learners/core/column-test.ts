import { type Feature, isCategory } from "../../table/dataset.ts";
import type { Split } from "../../tree/tree.ts";
import { categorySplit, largestChild, missingSplit, thresholdSplit } from "./splits.ts";

/** A way to part the training rows by one column. */
export interface ColumnTest {
  feature: Feature;
  goesLeft(row: number): boolean;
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
