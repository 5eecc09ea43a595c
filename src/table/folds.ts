import { greatest, least } from "d3-array";
import { InputError } from "../core/input-error.ts";
import { type Random, seededRandom, shuffle } from "../core/random.ts";
import { sum } from "../core/sum.ts";
import { allRows, classOf, type Dataset, type Target } from "./dataset.ts";
import { argsort } from "./orders.ts";
import { subset } from "./subset.ts";

/** Row numbers, each list ascending. */
export interface Partition {
  train: Int32Array;
  test: Int32Array;
}

/** The two sides of a partition. */
export interface Fold<T extends Target = Target> {
  train: Dataset<T>;
  test: Dataset<T>;
}

/** Folds through time all train on this share of the rows at least: less would say little about a tree of all. */
const NEVER_TESTED = 1 / 4;

export function splitData<T extends Target>(data: Dataset<T>, { train, test }: Partition): Fold<T> {
  return { train: subset(data, train), test: subset(data, test) };
}

/** Sets aside about `testShare` of the rows. A random draw leaves every class at least one training row. */
export function holdOut(data: Dataset, { testShare, seed }: { testShare: number; seed: number }): Partition {
  if (!(testShare >= 0 && testShare < 1)) {
    throw new InputError(`The test share must be at least 0 and below 1, such as 0.3, not "${testShare}".`);
  }
  if (testShare === 0) return { train: allRows(data.rows), test: new Int32Array(0) };
  const wanted = Math.max(1, Math.round(testShare * data.rows));
  const random = seededRandom(seed);
  const isTest = new Uint8Array(data.rows);
  if (data.splitBy?.isByClass) {
    for (const row of evenShare(unitsOf(data, random), data.target, testShare)) isTest[row] = 1;
  } else if (data.splitBy) {
    const units = unitsOf(data, random);
    const first = cutNearest(units.starts, data.rows - wanted);
    for (const row of units.rows.subarray(first)) isTest[row] = 1;
  } else {
    const strata = shuffledStrata(data, random);
    const quotas = shareOut(wanted, strata);
    for (const [index, rows] of strata.entries()) {
      for (let i = 0; i < quotas[index]; i++) isTest[rows[i]] = 1;
    }
  }
  return { train: rowsWhere(isTest, (flag) => flag === 0), test: rowsWhere(isTest, (flag) => flag === 1) };
}

/**
 * Folds for cross-validation: `count` of them, or fewer where the rows, groups or times run out.
 * By time, each fold trains on everything before its test rows, and the latest fold comes first.
 */
export function makeFolds(data: Dataset, { count, seed }: { count: number; seed: number }): Partition[] {
  const by = data.splitBy;
  const random = seededRandom(seed);
  if (by?.kind === "time") return foldsThroughTime(unitsOf(data, random), count);
  const foldOf = by ? dealGroups(unitsOf(data, random), count) : dealRows(data, count, random);
  return Array.from({ length: count }, (_, fold) => ({
    train: rowsWhere(foldOf, (other) => other !== fold),
    test: rowsWhere(foldOf, (other) => other === fold),
  })).filter(({ train, test }) => train.length > 0 && test.length > 0);
}

/** How many runs of rows must stay together: the moments, the groups, or else the rows themselves. */
export function countUnits({ rows, splitBy }: Dataset): number {
  if (!splitBy) return rows;
  const known = splitBy.values.filter((value) => !Number.isNaN(value));
  const missing = rows - known.length;
  return new Set(known).size + (splitBy.kind === "time" ? Math.min(1, missing) : missing);
}

/** Each class's rows in random order. For regression, all the rows are one stratum. */
function shuffledStrata({ rows, target }: Dataset, random: Random): number[][] {
  const strata: number[][] = target.task === "regression" ? [[]] : target.classes.map(() => []);
  for (let row = 0; row < rows; row++) strata[classOf(target, row)].push(row);
  return strata.filter((stratum) => stratum.length > 0).map((stratum) => shuffle(stratum, random));
}

/** Divides `wanted` among the strata by largest remainder, never taking a stratum's last row. */
function shareOut(wanted: number, strata: number[][]): number[] {
  const total = sum(strata.map((rows) => rows.length));
  const owed = strata.map((rows) => (wanted * rows.length) / total);
  const quotas = strata.map((rows, index) => Math.min(Math.floor(owed[index]), rows.length - 1));
  for (let left = wanted - sum(quotas); left > 0; left--) {
    const open = [...strata.keys()].filter((index) => quotas[index] < strata[index].length - 1);
    const neediest = greatest(open, (index) => owed[index] - quotas[index]);
    if (neediest === undefined) break;
    quotas[neediest]++;
  }
  return quotas;
}

/** Deals one class after another round the folds, so that both sizes and class counts differ by 1 at most. */
function dealRows({ rows, target }: Dataset, count: number, random: Random): Int32Array {
  const foldOf = new Int32Array(rows);
  const shuffled = shuffle(allRows(rows), random);
  const classes = Float64Array.from(shuffled, (row) => classOf(target, row));
  for (const [turn, position] of argsort(classes).entries()) foldOf[shuffled[position]] = turn % count;
  return foldOf;
}

/** Rows laid out in runs that must stay together. Run `i` is `rows[starts[i]]` up to `rows[starts[i + 1]]`. */
interface Units {
  rows: Int32Array;
  starts: number[];
}

/** Moments in order, or groups in random order, if need be one class after another. */
function unitsOf({ splitBy, target }: Dataset, random: Random): Units {
  const { kind, column, values, isByClass } = splitBy as NonNullable<Dataset["splitBy"]>;
  const keys = kind === "time" ? values.map((value) => (Number.isNaN(value) ? -Infinity : value)) : values;
  const sorted = argsort(keys);
  const starts = [0];
  for (let end = 1; end <= sorted.length; end++)
    if (end === sorted.length || keys[sorted[end]] !== keys[sorted[end - 1]]) starts.push(end);
  const runs = starts.length - 1;
  if (runs < 2 && !isByClass) {
    throw new InputError(
      `"${column}" has only one value, so it cannot split the rows by ${kind}. Choose another column.`,
    );
  }
  if (kind === "time") return { rows: sorted, starts };
  const units: Units = { rows: new Int32Array(sorted.length), starts: [0] };
  let filled = 0;
  const order = shuffle(allRows(runs), random);
  if (isByClass)
    order.sort((a, b) => classOf(target, sorted[starts[a]]) - classOf(target, sorted[starts[b]]));
  for (const run of order) {
    for (let i = starts[run]; i < starts[run + 1]; i++) units.rows[filled++] = sorted[i];
    units.starts.push(filled);
  }
  return units;
}

/** The rows of groups taken evenly along the list, so that each class gives its share. Each keeps a group back. */
function evenShare({ rows, starts }: Units, target: Target, share: number): number[] {
  const taken: number[] = [];
  for (let run = 1; run + 1 < starts.length; run++) {
    const [start, end] = [starts[run], starts[run + 1]];
    const isFirst = classOf(target, rows[start]) !== classOf(target, rows[starts[run - 1]]);
    const isLastChance = taken.length === 0 && end === rows.length;
    if (isLastChance || (!isFirst && taken.length + (end - start) / 2 <= share * end))
      for (const row of rows.subarray(start, end)) taken.push(row);
  }
  return taken;
}

/** The boundary between two runs that lies nearest to `position`. */
function cutNearest(starts: number[], position: number): number {
  return least(starts.slice(1, -1), (start) => Math.abs(start - position)) as number;
}

function dealGroups({ rows, starts }: Units, count: number): Int32Array {
  const foldOf = new Int32Array(rows.length);
  const sizes = new Array<number>(count).fill(0);
  for (let run = 0; run + 1 < starts.length; run++) {
    const smallest = sizes.indexOf(Math.min(...sizes));
    for (let i = starts[run]; i < starts[run + 1]; i++) foldOf[rows[i]] = smallest;
    sizes[smallest] += starts[run + 1] - starts[run];
  }
  return foldOf;
}

function foldsThroughTime({ rows, starts }: Units, count: number): Partition[] {
  const even = Array.from({ length: count }, (_, fold) => NEVER_TESTED + ((1 - NEVER_TESTED) * fold) / count);
  const cuts = [...new Set(even.map((share) => cutNearest(starts, share * rows.length)))];
  return cuts
    .map((cut, fold) => ({
      train: rows.slice(0, cut).sort(),
      test: rows.slice(cut, cuts[fold + 1]).sort(),
    }))
    .reverse();
}

/** The rows whose value passes a test, ascending. */
export function rowsWhere(values: ArrayLike<number>, keep: (value: number) => boolean): Int32Array {
  const rows = new Int32Array(values.length);
  let found = 0;
  for (let row = 0; row < values.length; row++) if (keep(values[row])) rows[found++] = row;
  return rows.slice(0, found);
}
