const SAMPLE_SIZE = 2000;
/** The share of the rows at each end that may be left off an axis. From `FEWEST_ROWS` on, that is at least one. */
const TAIL = 0.02;
const FEWEST_ROWS = 20;

/** At most `size` of the rows, evenly spaced. */
export function evenSample(rows: Int32Array, size: number = SAMPLE_SIZE): Int32Array {
  if (rows.length <= size) return rows;
  return Int32Array.from({ length: size }, (_, i) => rows[Math.floor((i * rows.length) / size)]);
}

export interface Bulk {
  low: number;
  high: number;
  /** The extremes, which may lie beyond. */
  least: number;
  most: number;
}

/** The range of the finite values, without a tail so long that it would squeeze the rest into a corner. */
export function bulkOf(values: Float64Array, rows: Int32Array): Bulk | undefined {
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
  const tail = Math.max(Math.floor(sample.length * TAIL), Number(sample.length >= FEWEST_ROWS));
  const [low, high] = [sample[tail], sample[sample.length - 1 - tail]];
  const isFar = (distance: number): boolean => high > low && distance > (high - low) / 2;
  return { low: isFar(low - least) ? low : least, high: isFar(most - high) ? high : most, least, most };
}
