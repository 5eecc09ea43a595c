import { allRows, type ClassTarget, type Dataset } from "../../table/dataset.ts";
import { subset } from "../../table/subset.ts";
import { countClasses, unitNear } from "../../tree/assemble.ts";
import { toTally } from "../../tree/counts.ts";
import type { Tally } from "../../tree/tree.ts";
import { errorUnit } from "../core/error-unit.ts";
import { fitWeights } from "../core/weights.ts";

/** The search's weights are whole multiples of about this share of their total. */
const FINEST_SHARE = 2 ** -44;

/** The labels, and weights that take in any costs, on a scale where one error weighs from 1 to 2. */
export interface SearchTarget extends Pick<ClassTarget, "labels" | "classes"> {
  weights: Float64Array;
  total: number;
  /** The classes that occur, the heaviest first. */
  byWeight: Tally;
}

export function searchTarget(target: ClassTarget): SearchTarget {
  const given = fitWeights(target);
  const weights = given ? onGrid(given, errorUnit(target)) : new Float64Array(target.labels.length).fill(1);
  const byWeight = toTally(countClasses({ ...target, weights }, allRows(weights.length)));
  const total = byWeight.reduce((sum, [, weight]) => sum + weight, 0);
  return { ...target, weights, total, byWeight: byWeight.sort((a, b) => b[1] - a[1]) };
}

/**
 * The search adds and subtracts each weight many times. Rounded to a binary grid, they leave no error behind in
 * any sum. Measuring them by the lightest keeps whole ratios exact.
 */
function onGrid(given: Float64Array, oneError: number): Float64Array {
  let lightest = 1;
  for (let row = 0; row < given.length; row++) lightest = Math.min(lightest, given[row]);
  const grid = FINEST_SHARE * unitNear(given.length / lightest);
  const unit = grid / unitNear(oneError / lightest);
  const weights = new Float64Array(given.length);
  for (let row = 0; row < given.length; row++)
    weights[row] = Math.max(Math.round(given[row] / (lightest * grid)), 1) * unit;
  return weights;
}

/** A tree gets every row wrong outside as many of the heaviest classes as it has leaves. */
export function leastErrors({ byWeight }: SearchTarget, leaves: number): number {
  return byWeight.slice(leaves).reduce((sum, [, weight]) => sum + weight, 0);
}

/**
 * Makes one row of those that agree in every value and the label. The search then has fewer to move, and it takes the
 * same steps for a row of weight 3 as for three copies, so it breaks ties between trees alike.
 */
export function mergeDuplicates(data: Dataset<ClassTarget>): Dataset<ClassTarget> {
  const { rows, features, target } = data;
  const hashes = target.labels.slice();
  for (const { values } of features)
    mixIn(hashes, new Int32Array(values.buffer, values.byteOffset, 2 * rows));
  const isSame = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] &&
    target.labels[a] === target.labels[b] &&
    features.every(({ values }) => Object.is(values[a], values[b]));

  const shift = Math.clz32(2 * rows);
  const firsts = new Int32Array(2 ** (32 - shift)).fill(-1);
  const weights = new Float64Array(rows);
  const kept = new Int32Array(rows);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    let slot = hashes[row] >>> shift;
    while (firsts[slot] >= 0 && !isSame(firsts[slot], row)) slot = (slot + 1) & (firsts.length - 1);
    if (firsts[slot] < 0) firsts[slot] = kept[count++] = row;
    weights[firsts[slot]] += target.weights?.[row] ?? 1;
  }
  return count < rows ? subset({ ...data, target: { ...target, weights } }, kept.subarray(0, count)) : data;
}

/** Adds a column, given as two words for each value, to the rows' hashes. */
function mixIn(hashes: Int32Array, words: Int32Array): void {
  for (let row = 0; row < hashes.length; row++) {
    const mixed = Math.imul(hashes[row] ^ words[2 * row], 0x85ebca6b) ^ words[2 * row + 1];
    hashes[row] = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1);
  }
}
