// A few slips in a numeric target, such as 9999 for "unknown", would decide every split, since errors are squared.
// Fraud, claims and large accounts are as rare and as large, but the columns say where they are.
import { seededRandom } from "../../core/random.ts";
import { sum } from "../../core/sum.ts";
import { allRows, type Dataset, gather, type NumberTarget } from "../../table/dataset.ts";
import { argsort } from "../../table/orders.ts";
import { subset } from "../../table/subset.ts";
import { countOf } from "../../table/wording.ts";
import { Partitioner } from "../core/growth/partitioner.ts";
import { LARGE_NODE } from "./effort.ts";
import { outcomesOf } from "./outcomes.ts";
import { type AxisScan, scanAxis, splitAt } from "./scan.ts";

/** At most this share of the values at each end can be far from the others. */
const FAR_SHARE = 0.03;
/** With fewer values, nothing says which of them are the usual ones. */
const FEWEST_VALUES = 20;
/** Far values lie past an empty stretch this many times as long as the range of the others. */
const GAP = 3;
/** Enough splits to mark a range in each of two columns. */
const SEGMENT_DEPTH = 4;
/** So many far values are signal in a segment that has more than its share of them, even if they are rare there too. */
const TELLING_COUNT = 5;

/**
 * The table that splits are chosen on. Its wild values, which lie far from the others where no split explains it,
 * are moved to the nearest of those. The tree's own figures still come from the real values.
 */
export function tame(data: Dataset): { data: Dataset; warning?: string } {
  const { target } = data;
  if (target.task === "classification") return { data };
  const values = tamedValues({ ...data, target });
  const wild = target.values.filter((value, row) => value !== values[row]);
  if (wild.length === 0) return { data };
  return {
    data: { ...data, target: { ...target, values } },
    warning:
      `"${target.schema.name}" has ${countOf(wild.length, "extreme value")} that no split explains, such as ${target.areLogarithms ? Number(Math.exp(wild[0]).toPrecision(12)) : wild[0]}. ` +
      "MetaTree does not let such values choose its splits, but the leaves' means include them. Correct any that are mistakes.",
  };
}

/** A far value is judged among all rows, and then again in each segment that is found. */
function tamedValues(data: Dataset<NumberTarget>): Float64Array {
  const { values } = data.target;
  const usual = usualRange(values);
  const allFar = rowsOutside(usual, values, allRows(data.rows));
  if (allFar.length === 0) return values;
  const tamed = values.slice();
  const segments = [{ rows: allRows(data.rows), usualShare: 1 }];
  for (const { rows, usualShare } of segments) {
    const range = rows.length === data.rows ? usual : usualRange(gather(values, rows));
    const far = rowsOutside(range, values, rowsOutside(usual, values, rows));
    const share = far.length / rows.length;
    if (far.length === 0 || (far.length >= TELLING_COUNT && share > usualShare)) continue;
    const parts = segmentsAround(far, rows, data);
    if (parts.length > 1) segments.push(...parts.map((part) => ({ rows: part, usualShare: share })));
    else for (const row of far) tamed[row] = Math.min(Math.max(values[row], range[0]), range[1]);
  }
  // A value no larger than a segment's is no slip, even in a row that the segment's splits miss.
  let [least, greatest] = [Infinity, -Infinity];
  for (let row = 0; row < tamed.length; row++) {
    least = Math.min(least, tamed[row]);
    greatest = Math.max(greatest, tamed[row]);
  }
  for (const row of allFar) if (least <= values[row] && values[row] <= greatest) tamed[row] = values[row];
  return tamed;
}

type Range = [least: number, greatest: number];

function rowsOutside([least, greatest]: Range, values: Float64Array, rows: Int32Array): Int32Array {
  return rows.filter((row) => values[row] < least || values[row] > greatest);
}

/** The range of the values that are not far. A long tail has no gap, and is all within it. */
function usualRange(values: Float64Array): Range {
  if (values.length < FEWEST_VALUES) return [-Infinity, Infinity];
  const sorted = gather(values, argsort(values));
  return [lastBeforeGap(sorted.toReversed()), lastBeforeGap(sorted)];
}

function lastBeforeGap(sorted: Float64Array): number {
  const tail = Math.ceil(FAR_SHARE * sorted.length);
  const last = sorted.length - 1;
  // Where nearly all values are equal, as claims are 0, the few others show the scale, so most of them must be usual.
  const others = sorted[tail] === sorted[last - tail] ? last - sorted.lastIndexOf(sorted[tail]) : 2 * tail;
  for (let i = last - Math.min(tail, others >> 1); i < last; i++) {
    const range = Math.abs(sorted[i] - sorted[tail]);
    if (range > 0 && Math.abs(sorted[i + 1] - sorted[i]) > GAP * range) return sorted[i];
  }
  return sorted[last];
}

/**
 * Divides `rows` by the splits that explain where the `far` ones are, if there are any. Splits explain them if it is
 * shorter to name the splits, and then the far rows in each segment, than to name the rows outright (Rissanen, 1978).
 */
function segmentsAround(far: Int32Array, rows: Int32Array, data: Dataset<NumberTarget>): Int32Array[] {
  const isFar = new Float64Array(data.rows);
  for (const row of far) isFar[row] = 1;
  const flagged = { ...data, target: { ...data.target, values: isFar, weights: undefined } };
  const partitioner = new Partitioner(data);
  const farAmong = (listed: Int32Array): number => sum(gather(isFar, listed));
  const rowsCost = (listed: Int32Array): number => logChoose(listed.length, farAmong(listed));

  /** The shortest description that a greedy search finds on the sampled rows: its length in nats, and its segments. */
  function describe(
    sampled: Int32Array,
    all: Int32Array,
    depth: number,
  ): { cost: number; segments: Int32Array[] } {
    const outright = { cost: rowsCost(sampled), segments: [all] };
    if (depth === 0 || outright.cost === 0) return outright;
    const { features, target } = subset(flagged, sampled);
    const outcomes = outcomesOf(target);
    const [best] = features
      .map((feature) => scanAxis(feature, outcomes, 1))
      .filter(({ positions }) => positions.length > 0)
      .map((scan) => {
        const split = splitAt(scan, scan.best);
        const sides = partitioner.divide(split, sampled.slice());
        // Any rows can be picked out by a category with enough levels.
        const cost = sum(sides.map(rowsCost)) + (scan.levels ? cutCost(scan) : 0);
        return { scan, split, sides, cost };
      })
      .sort((a, b) => a.cost - b.cost);
    if (!best) return outright;
    const halves = partitioner.divide(best.split, all.slice());
    const parts = halves.map((side, i) => describe(best.sides[i], side, depth - 1));
    // A split is named by its column, its cut, and how many of the far rows go left.
    const splitCost = Math.log(features.length) + cutCost(best.scan) + Math.log(farAmong(sampled) + 1);
    const cost = splitCost + parts[0].cost + parts[1].cost;
    return cost < outright.cost ? { cost, segments: parts.flatMap(({ segments }) => segments) } : outright;
  }

  const random = seededRandom(0);
  const sampled = rows.filter((row) => isFar[row] === 1 || random() * rows.length < LARGE_NODE);
  return describe(sampled, rows, SEGMENT_DEPTH).segments;
}

/** The nats that it takes to name a column's best cut: by its levels, or by how far it is from the nearer end. */
function cutCost({ known, levels, positions, best }: AxisScan): number {
  if (positions[best] === known) return 0;
  const fromEnd = Math.min(best + 1, positions.length - best);
  if (levels) return logChoose(levels.length, fromEnd);
  return Math.log(fromEnd * (1 + 2 * Math.log(positions.length)));
}

/** The nats that it takes to name `chosen` of `total` things. */
function logChoose(total: number, chosen: number): number {
  let log = 0;
  for (let i = 0; i < Math.min(chosen, total - chosen); i++) log += Math.log((total - i) / (i + 1));
  return log;
}
