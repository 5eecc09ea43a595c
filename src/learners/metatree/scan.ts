import { type Feature, isCategory } from "../../table/dataset.ts";
import { sortedRows } from "../../table/subset.ts";
import type { Split } from "../../tree/tree.ts";
import { categorySplit, countKnown, missingSplit, thresholdSplit } from "../core/splitters/splits.ts";
import { kernels } from "./kernels/compiled.ts";
import { orderLevels } from "./level-order.ts";
import { type Outcomes, scanWeightsOf } from "./outcomes.ts";

/** One column of a node as an axis: its rows are in such an order that every split on it is a cut among them. */
export interface AxisScan {
  feature: Feature;
  /** For a category, the codes of the levels present, by rank. */
  levels?: number[];
  /** By row of the node: its value, or the rank of its level. */
  keys: Float64Array;
  /** The node's rows by ascending key, then those with no value. */
  rows: Int32Array;
  /** How many of `rows` have a value. */
  known: number;
  /** For each cut, how many of `rows` go left. At `known`, the cut asks only "is there a value?". */
  positions: Int32Array;
  /** Each cut has missing values on the side that gives it the greater one-step Gini gain per row. */
  missingLeft: Uint8Array;
  gains: Float64Array;
  /** The index of the greatest gain. */
  best: number;
}

/** Finds only the cuts that leave `minLeaf` rows on each side. */
export function scanAxis(feature: Feature, outcomes: Outcomes, minLeaf: number): AxisScan {
  const levels = isCategory(feature) ? orderLevels(feature, outcomes) : undefined;
  const keys = keysOf(feature.values, levels);
  const rows = sortedRows(levels ? { ...feature, values: keys } : feature);
  const known = countKnown(keys, rows);
  const { labels, amounts, sums } = outcomes;
  const lists = kernels.bestCuts(rows, keys, known, labels, amounts, scanWeightsOf(outcomes), sums, minLeaf);
  const count = lists.length / 3;
  const positions = new Int32Array(lists.subarray(0, count));
  const missingLeft = new Uint8Array(lists.subarray(count, 2 * count));
  const gains = lists.subarray(2 * count);
  return { feature, levels, keys, rows, known, positions, missingLeft, gains, best: indexOfGreatest(gains) };
}

/** A number is its own key. A category's is the rank of its code among `levels`, if it is there. */
export function keysOf(values: Float64Array, levels?: number[]): Float64Array {
  if (!levels) return values;
  const ranks = new Map(levels.map((code, rank) => [code, rank]));
  return values.map((code) => ranks.get(code) ?? Number.NaN);
}

export function keyAt({ rows, keys }: AxisScan, place: number): number {
  return keys[rows[place]];
}

export function rowsLeftOf({ rows, known, positions, missingLeft }: AxisScan, index: number): number {
  return positions[index] + missingLeft[index] * (rows.length - known);
}

/** The split that one of a scan's cuts makes. */
export function splitAt(scan: AxisScan, index: number): Split {
  const { feature, rows, known, levels } = scan;
  const position = scan.positions[index];
  if (position === known) return missingSplit(feature);

  const larger = 2 * rowsLeftOf(scan, index) > rows.length ? 0 : 1;
  const missing = known < rows.length ? 1 - scan.missingLeft[index] : larger;
  const [below, above] = [keyAt(scan, position - 1), keyAt(scan, position)];
  if (!levels) return thresholdSplit(feature, below, above, missing);
  return categorySplit(feature, [levels.slice(0, above), levels.slice(above)], missing, larger);
}

export function indexOfGreatest(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The indices of up to `count` cuts, spread evenly by rows and by distinct values alike. */
export function spreadCuts({ known, positions }: AxisScan, count: number): number[] {
  return Array.from(kernels.spreadCuts(positions, known, count));
}
