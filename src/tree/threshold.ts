import { DAY_MS } from "../table/values/date.ts";

/** A finite threshold `t` with `low <= t < high`: their middle, wherever floating point has one. */
export function midpoint(low: number, high: number): number {
  if (low === -Infinity) {
    return high === Infinity ? 0 : Math.max(high - Math.max(1, Math.abs(high)), -Number.MAX_VALUE);
  }
  const middle = low / 2 + high / 2; // Halving first cannot overflow.
  return middle >= low && middle < high ? middle : low;
}

/** How far a cut may lie from the middle of its empty stretch, as a share of the stretch. */
const SLACK = 0.1;

/** A short number near the middle of `[low, high)`. A stretch without two ends has no middle, and keeps `cut`. */
export function numberCutBetween(low: number, high: number, cut: number): number {
  if (!Number.isFinite(low) || !Number.isFinite(high)) return cut;
  const middle = midpoint(low, high);
  const slack = SLACK * high - SLACK * low;
  // A tie goes down: 4 splits whole numbers as 4.5 does, and 5 would not.
  return shortestBetween(Math.max(low, middle - slack), Math.min(high, middle + slack), middle - slack / 1e6);
}

/** The number in `[low, high)` with the fewest digits, and of those the nearest to `near`. */
export function shortestBetween(low: number, high: number, near: number, fewestDigits = 1): number {
  const exponent = Number(near.toExponential().split("e")[1]);
  if (low < 0 && high > 0 && fewestDigits === 1) return 0;
  for (let digits = fewestDigits; digits < 17; digits++) {
    const nearest = Number(near.toPrecision(digits));
    const step = 10 ** (exponent - digits + 1);
    const other = Number((nearest + (nearest > near ? -step : step)).toPrecision(digits));
    const fitting = [nearest, other].find((value) => value >= low && value < high);
    if (fitting !== undefined) return fitting;
  }
  return near;
}

/** As `numberCutBetween`, for seconds: a whole minute near the middle, or else a whole `tick` or millisecond. */
export function clockCutBetween(low: number, high: number, cut: number, tick: number): number {
  if (!Number.isFinite(high - low)) return cut;
  const middle = midpoint(low, high);
  const minute = 60 * Math.round(middle / 60);
  if (Math.abs(minute - middle) <= SLACK * (high - low)) return minute;
  return (
    [tick * Math.floor(middle / tick), Math.floor(1000 * middle) / 1000].find((time) => time >= low) ?? middle
  );
}

const HOUR_MINUTE_SECOND = [3_600_000, 60_000, 1000];

/**
 * As `numberCutBetween`, for dates. Whole days are cut at a day. Times are not cut at midnight, because
 * "≤ 2020-03-01" would be read as taking in all of that day.
 */
export function dateCutBetween(low: number, high: number, cut: number): number {
  if (!Number.isFinite(low) || !Number.isFinite(high)) return Math.floor(cut);
  const middle = Math.floor(midpoint(low, high));
  const floorTo = (unit: number): number => Math.floor(middle / unit) * unit;
  if (low % DAY_MS === 0 && high % DAY_MS === 0) return floorTo(DAY_MS);
  const plain = HOUR_MINUTE_SECOND.flatMap((unit) => [floorTo(unit), floorTo(unit) + unit]);
  return (
    plain.find((time) => Math.abs(time - middle) <= SLACK * (high - low) && time % DAY_MS !== 0) ?? middle
  );
}
