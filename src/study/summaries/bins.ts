import type { ValueRange } from "./evidence.ts";

const BINS = { fewest: 8, most: 24 };
const SAMPLE_SIZE = 2000;
/** The share of the rows at each end that may be left off an axis. */
const TAIL = 0.02;

/** At most `size` of the rows, evenly spaced. */
export function evenSample(rows: Int32Array, size: number = SAMPLE_SIZE): Int32Array {
  if (rows.length <= size) return rows;
  return Int32Array.from({ length: size }, (_, i) => rows[Math.floor((i * rows.length) / size)]);
}

/** The range of the finite values, without a tail so long that it would squeeze the rest into a corner. */
export function bulkRange(values: Float64Array, rows: Int32Array): [number, number] | undefined {
  let least = Infinity;
  let most = -Infinity;
  for (const row of rows) {
    if (!Number.isFinite(values[row])) continue;
    least = Math.min(least, values[row]);
    most = Math.max(most, values[row]);
  }
  if (least > most) return undefined;
  const sample = Float64Array.from(evenSample(rows), (row) => values[row])
    .filter(Number.isFinite)
    .sort();
  const tail = Math.floor(sample.length * TAIL);
  const [low, high] = [sample[tail], sample[sample.length - 1 - tail]];
  const bulk = high - low;
  if (!(bulk > 0)) return [least, most];
  return [low - least > bulk / 2 ? low : least, most - high > bulk / 2 ? high : most];
}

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
  const range = bulkRange(values, rows);
  if (!range) return null;
  const whole = rows.every((row) => Number.isSafeInteger(values[row]));
  const cut = whole ? Math.floor(threshold) + 0.5 : threshold;
  const low = Math.min(range[0], whole ? cut - 0.5 : cut);
  const high = Math.max(range[1], whole ? cut + 0.5 : cut);
  const bins = Math.min(Math.max(Math.round(2 * Math.sqrt(rows.length)), BINS.fewest), BINS.most);
  const exactWidth = high / bins - low / bins;
  const width = whole ? Math.ceil(exactWidth) : exactWidth;
  const below = Math.max(1, Math.ceil((cut - low) / width));
  const above = Math.max(1, Math.ceil((high - cut) / width));
  const axis = { from: cut - below * width, to: cut + above * width, low, high, cut };
  if (!Number.isFinite(axis.to - axis.from) || axis.to === axis.from) return null;

  const binOf = (value: number): number => {
    const steps = Math.floor(Math.abs(value - cut) / width);
    return value <= threshold ? Math.max(below - 1 - steps, 0) : below + Math.min(steps, above - 1);
  };
  return { axis, bins: below + above, binOf };
}
