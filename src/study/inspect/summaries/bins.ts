import { bulkOf } from "../../../table/bulk.ts";
import type { ValueRange } from "./evidence.ts";

const BINS = { fewest: 8, most: 24 };

export interface BinnedAxis {
  axis: ValueRange;
  bins: number;
  binOf: (value: number) => number;
}

/**
 * Bins that grow outwards from the threshold, so that none holds rows from both sides. Whole numbers get
 * bins of whole width, since any other width draws a comb. Null where the values have no drawable range.
 */
export function binnedAxis(values: Float64Array, rows: Int32Array, threshold: number): BinnedAxis | null {
  const range = bulkOf(values, rows);
  if (!range) return null;
  const whole = rows.every((row) => Number.isSafeInteger(values[row]));
  const cut = whole ? Math.floor(threshold) + 0.5 : threshold;
  const low = Math.min(range.low, whole ? cut - 0.5 : cut);
  const high = Math.max(range.high, whole ? cut + 0.5 : cut);
  const bins = Math.min(Math.max(Math.round(2 * Math.sqrt(rows.length)), BINS.fewest), BINS.most);
  const exactWidth = high / bins - low / bins;
  const width = whole ? Math.ceil(exactWidth) : exactWidth;
  const below = Math.max(1, Math.ceil((cut - low) / width));
  const above = Math.max(1, Math.ceil((high - cut) / width));
  const clipped: ValueRange["clipped"] = [range.least < low, range.most > high];
  const axis = { from: cut - below * width, to: cut + above * width, low, high, cut, clipped, whole };
  if (!Number.isFinite(axis.to - axis.from) || axis.to === axis.from) return null;

  const binOf = (value: number): number => {
    const steps = Math.floor(Math.abs(value - cut) / width);
    return value <= threshold ? Math.max(below - 1 - steps, 0) : below + Math.min(steps, above - 1);
  };
  return { axis, bins: below + above, binOf };
}
