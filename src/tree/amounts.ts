// How a regression tree's answers are printed.
import { extent } from "d3-array";
import { remembered } from "../core/remembered.ts";
import { formatClock } from "../table/values/clock.ts";
import { DAY_MS } from "../table/values/date.ts";
import { formatDate, formatNumber, formatSpan } from "./format.ts";
import type { Tree } from "./tree.ts";

const FEWEST_DIGITS = 4;
/** Leaves that differ by less than about this many digits of their range may read alike. */
const FINEST_DIGITS = 6;
const DAY_MINUTE_SECOND = [DAY_MS, 60_000, 1000];

/** A value of the target, as a date if it is one, and precisely enough to tell the tree's leaves apart. */
export function formatAmount(tree: Tree, value: number): string {
  return formatterOf(tree)(value);
}

/** A distance between two values of the target. */
export function formatSpread({ target }: Pick<Tree, "target">, distance: number, digits = 3): string {
  if (target.clock) return formatSpan(1000 * distance, digits);
  return target.type === "date" ? formatSpan(distance, digits) : formatNumber(distance, digits);
}

const formatterOf = remembered(({ target, nodes }: Tree): ((value: number) => string) => {
  const means = [...new Set(nodes.flatMap(({ split, prediction }) => (split ? [] : Number(prediction))))];
  const [low = 0, high = 0] = extent(means);
  const spread = Math.max(high - low, nodes[0].deviation ?? 0);
  const { clock } = target;
  if (clock) return (value) => formatClock(spread > 10 ? Math.round(value) : value, clock);
  if (target.type === "date") {
    const unit = DAY_MINUTE_SECOND.find((unit) => spread === 0 || spread > 10 * unit) ?? 1;
    return (value) => formatDate(Math.round(value / unit) * unit);
  }
  const sharedDigits = Math.max(0, Math.log10(Math.abs(means[0]) / spread)) || 0;
  const areApart = (digits: number): boolean =>
    new Set(means.map((mean) => formatNumber(mean, digits))).size === means.length;
  let digits = FEWEST_DIGITS;
  while (digits < Math.min(FINEST_DIGITS + sharedDigits, 15) && !areApart(digits)) digits++;
  return (value) => formatNumber(value, digits);
});
