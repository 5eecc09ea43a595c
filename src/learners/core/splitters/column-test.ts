import { type Feature, isCategory } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import { categorySplit, missingSplit, thresholdSplit, UNDECIDED, withDefaults } from "./splits.ts";

/** A way to split the training rows by one column. */
export interface ColumnTest {
  feature: Feature;
  goesLeft(row: number): boolean;
}

/** The split that divides `rows` as the test does, though perhaps with its sides swapped. `weights` are the user's. */
export function splitOfTest(
  { feature, goesLeft }: ColumnTest,
  rows: Int32Array,
  weights?: Float64Array,
): Split {
  const hasLevels = isCategory(feature);
  const sizes = [0, 0];
  const hasValues = [false, false];
  const codes = [new Set<number>(), new Set<number>()];
  let missing = UNDECIDED;
  let low = -Infinity;
  let high = Infinity;
  for (let i = 0; i < rows.length; i++) {
    const value = feature.values[rows[i]];
    const side = goesLeft(rows[i]) ? 0 : 1;
    sizes[side] += weights ? weights[rows[i]] : 1;
    if (Number.isNaN(value)) {
      missing = side;
      continue;
    }
    hasValues[side] = true;
    if (hasLevels) codes[side].add(value);
    else if (side === 0) low = Math.max(low, value);
    else high = Math.min(high, value);
  }
  if (hasValues.includes(false)) return missingSplit(feature);
  const groups = codes.map((side) => [...side]);
  return withDefaults(
    hasLevels ? categorySplit(feature, groups, missing) : thresholdSplit(feature, low, high, missing),
    sizes,
  );
}
