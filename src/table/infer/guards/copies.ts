import { greatest } from "d3-array";
import { mix, sampleIndices, seededRandom } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import { allRows, classOf, type Dataset, gather, type Target } from "../../dataset.ts";
import { argsort } from "../../orders.ts";
import { chanceOfMatch, outcomesOf, tally } from "./outcomes.ts";

/** A few equal rows are found in many tables, and move no score. Some class must have more than these. */
const FEWEST = { originals: 3, copies: 8, share: 0.02 };
/** Cohen's kappa: how much of the way from chance to always the rows that match otherwise agree on a column. */
const LEAST_AGREEMENT = { feature: 0.7, target: 0.85 };
/** Enough to tell copies from coincidence. */
const MOST_TESTED_COLUMNS = 40;
const MOST_COUNTED_ROWS = 2000;
/** A row that repeats this many times more than others of its class do is a stock answer, such as all zeros. */
const STOCK_FACTOR = 10;
/** Patterns that each come more often than this are the cells of a designed table. */
const MOST_MULTIPLIED = 20;

/**
 * For each row, the first row of which it is a copy, or else itself. Nothing if equal rows are no more than
 * coincidence. That is judged on `sample`, so a large table without copies is never read through.
 */
export function findCopies(data: Dataset, sample: Dataset): Int32Array | undefined {
  if (!hasCopies(sample, sample.rows / data.rows)) return undefined;
  const keys = rowKeys(data);
  const originals = allRows(data.rows);
  const order = argsort(keys);
  for (let at = 1; at < order.length; at++)
    if (keys[order[at]] === keys[order[at - 1]]) originals[order[at]] = originals[order[at - 1]];
  const copies = new Int32Array(data.rows);
  for (let row = 0; row < data.rows; row++) if (originals[row] !== row) copies[originals[row]]++;
  const isStock = stockTest(data, allRows(data.rows), copies);
  return originals.map((original, row) => (isStock(original) ? row : original));
}

/** Gives a test of whether a row has far more `copies` than is usual among the `distinct` rows of its class. */
function stockTest(
  { target }: Dataset,
  distinct: Int32Array,
  copies: ArrayLike<number>,
): (row: number) => boolean {
  const repeated = distinct.filter((row) => copies[row] > 0);
  const medians = byClass(target, repeated).map(
    (rows) => Int32Array.from(rows, (row) => copies[row]).sort()[rows.length >> 1] ?? 0,
  );
  return (row) => copies[row] > STOCK_FACTOR * (1 + medians[classOf(target, row)]);
}

function byClass(target: Target, rows: Int32Array): number[][] {
  const classes: number[][] = target.task === "classification" ? target.classes.map(() => []) : [[]];
  for (const row of rows) classes[classOf(target, row)].push(row);
  return classes;
}

/**
 * Values to split by, under which each copy goes with its original: it takes the earliest time of their set, or
 * their groups are joined. Nothing if they are together already, or if most of the table would become one.
 */
export function joinCopies(splitBy: Dataset["splitBy"], originals: Int32Array): Float64Array | undefined {
  if (!splitBy) return Float64Array.from(originals);
  const { kind, values } = splitBy;
  // A union-find over the rows, in which each set goes by the row with its least value.
  const parents = allRows(values.length);
  const rootOf = (row: number): number => {
    for (; parents[row] !== row; row = parents[row]) parents[row] = parents[parents[row]];
    return row;
  };
  const join = (one: number, other: number): void => {
    const [a, b] = [rootOf(one), rootOf(other)];
    if (values[a] < values[b]) parents[b] = a;
    else parents[a] = b;
  };
  const lastOf = new Map<number, number>();
  for (const [row, value] of values.entries()) {
    join(row, originals[row]);
    if (kind === "group" && !Number.isNaN(value)) join(row, lastOf.get(value) ?? row);
    lastOf.set(value, row);
  }
  const roots = parents.map((_, row) => rootOf(row));
  const joined = kind === "time" ? gather(values, roots) : Float64Array.from(roots);
  const isApart = (original: number, row: number): boolean =>
    original !== row && values[row] !== values[original];
  const largest = greatest(tally(joined).values()) as number;
  return originals.some(isApart) && largest <= values.length / 2 ? joined : undefined;
}

/**
 * Whether more rows are equal than coincidence explains. Each class is judged alone, since often only the rare one is
 * oversampled. Where rows are equal because their columns go together, others miss by one cell. So leave out each
 * column in turn: among the rows that then match, copies still agree on it, and strangers often do not.
 */
function hasCopies(sample: Dataset, sampledShare: number): boolean {
  const { rows, target } = sample;
  const keys = rowKeys(sample);
  if (rows - new Set(keys).size < FEWEST.copies) return false;
  const distinct = Int32Array.from(new Map(Array.from(keys, (key, row) => [key, row])).values());
  const equal = matchesOf(keys);
  const isStock = stockTest(sample, distinct, equal);
  const counted = sampleIndices(seededRandom(0), rows, MOST_COUNTED_ROWS).filter((row) => !isStock(row));
  const columns = columnsOf(sample).slice(0, MOST_TESTED_COLUMNS);
  const chances = columns.map((values) => chanceOfMatch(Array.from(counted, (row) => values[row])));
  const luck = chances.slice(1).reduce((product, chance) => product * chance, 1);
  const isSparse = (count: number): boolean => count * luck * chances[0] < 1;
  const copiesByClass = byClass(target, distinct).map((some) => some.map((row) => equal[row]));
  if (isSparse(2 * distinct.length) && copiesByClass.some(isMultiplied)) return true;
  // With more rows than the columns have patterns, rows must repeat.
  if (!isSparse(rows / sampledShare)) return false;

  // How many others would have a row's features, if the columns were independent.
  const byLuck = luck * rows;
  const ordinary = allRows(rows).filter((row) => !isStock(row));
  let classes = byClass(target, ordinary).filter((members) => {
    const repeated = members.filter((row) => equal[row] > 0);
    const originals = new Set(repeated.map((row) => keys[row])).size;
    const fewestCopies = Math.max(FEWEST.copies, FEWEST.share * sampledShare * members.length);
    const isBeyondLuck = sum(members.map((row) => equal[row])) >= 3 * byLuck * members.length;
    return originals >= FEWEST.originals && repeated.length - originals >= fewestCopies && isBeyondLuck;
  });
  for (let index = 0; index < columns.length && classes.length > 0; index++) {
    const [values, chance] = [columns[index], chances[index]];
    const needed = chance + (1 - chance) * LEAST_AGREEMENT[index === 0 ? "target" : "feature"];
    const near = matchesOf(keys.map((key, row) => key - hashOf(values[row], index)));
    classes = classes.filter((members) => {
      const strangers = sum(members.map((row) => near[row] - equal[row])) / members.length;
      // In a narrow table, luck alone makes many.
      if (index > 0 && strangers <= (1.5 * byLuck) / chance) return true;
      const matched = members.filter((row) => near[row] > 0);
      return sum(matched.map((row) => equal[row] / near[row])) >= needed * matched.length;
    });
  }
  return classes.length > 0;
}

/** Every row has copies, and most have just as many. Coincidence would leave some rows alone. */
function isMultiplied(copies: number[]): boolean {
  const fewest = copies.reduce((least, count) => Math.min(least, count), Infinity);
  const alike = copies.filter((count) => count === fewest).length;
  return fewest > 0 && fewest < MOST_MULTIPLIED && alike >= Math.max(FEWEST.copies, copies.length / 2);
}

/** For each row, how many others have its key. */
function matchesOf(keys: Float64Array): Float64Array {
  const counts = tally(keys);
  return keys.map((key) => (counts.get(key) as number) - 1);
}

function columnsOf({ features, target }: Dataset): (Int32Array | Float64Array)[] {
  return [outcomesOf(target), ...features.map(({ values }) => values)];
}

/** A number for each row, the same for equal rows. It is a sum, so that one cell can be taken out again. */
export function rowKeys(data: Dataset): Float64Array {
  const keys = new Float64Array(data.rows);
  for (const [index, values] of columnsOf(data).entries())
    for (let row = 0; row < keys.length; row++) keys[row] += hashOf(values[row], index);
  return keys;
}

const cell = new Float64Array(1);
const halves = new Int32Array(cell.buffer);

/** 40 bits, so that the sum over any table's columns is exact. */
function hashOf(value: number, column: number): number {
  // NaN has many bit patterns, and 0 has two.
  cell[0] = Number.isNaN(value) ? Number.MIN_VALUE : value + 0;
  const low = mix(halves[0] ^ mix(halves[1] ^ mix(column + 1)));
  return low * 256 + (mix(low ^ halves[1]) & 255);
}
