import { sum } from "../../core/sum.ts";
import type { ClassTarget, NumberTarget, Target } from "../../table/dataset.ts";
import { relativeCosts } from "./costs.ts";

/** Weights and amounts are multiples of this, so that their sums are exact and no class is lost in rounding. */
const STEP = 2 ** -16;
/** Numbers are given the impurity of two even classes, so that a gain means about as much in both tasks. */
export const VARIANCE = 0.5;

/**
 * A node's target, in a form that names and units cannot change. Each row adds an amount to the mass of its class.
 * A number is the amount of the only class, which makes a gain in Gini purity a fall in squared error.
 */
export interface Outcomes {
  /** Classes are numbered from the heaviest, and only those that are present. */
  labels: Uint16Array;
  amounts: Float64Array;
  /** What a row of each class weighs. */
  weights: Float64Array;
  /** The weight of all rows, and then each class's mass. The weight is as many plain rows as would say as much. */
  sums: Float64Array;
  /** For each class, its index in the target. */
  original: number[];
  /** What a row weighs by its index in the target, for absent classes too. */
  originalWeights: Float64Array;
  /** A number is `centre + scale * amount`. */
  centre: number;
  scale: number;
}

export function outcomesOf(target: Target): Outcomes {
  return target.task === "classification" ? classOutcomes(target) : numberOutcomes(target);
}

/** Whether the rows differ at all. */
export function isMixed({ weights, scale }: Outcomes): boolean {
  return weights.length > 1 || scale > 0;
}

/** The Gini impurity, or a number's variance. */
export function impurityOf({ sums, scale }: Outcomes): number {
  return scale > 0 ? VARIANCE : 1 - sum(sums.subarray(1).map((mass) => mass * mass)) / sums[0] / sums[0];
}

function classOutcomes(target: ClassTarget): Outcomes {
  const counts = new Float64Array(target.classes.length);
  const original: number[] = [];
  for (let row = 0; row < target.labels.length; row++) {
    if (counts[target.labels[row]]++ === 0) original.push(target.labels[row]);
  }
  const originalWeights = effectiveWeights(counts, relativeCosts(target));
  const massOf = (label: number): number => counts[label] * originalWeights[label];
  original.sort((a, b) => massOf(b) - massOf(a));
  const renumbered = new Int32Array(counts.length);
  for (const [number, label] of original.entries()) renumbered[label] = number;
  const labels = new Uint16Array(target.labels.length);
  const amounts = new Float64Array(labels.length);
  for (let row = 0; row < labels.length; row++) {
    labels[row] = renumbered[target.labels[row]];
    amounts[row] = originalWeights[target.labels[row]];
  }
  const weights = Float64Array.from(original, (label) => originalWeights[label]);
  const masses = Float64Array.from(original, massOf);
  const sums = Float64Array.of(sum(masses), ...masses);
  return { labels, amounts, weights, sums, original, originalWeights, centre: 0, scale: 0 };
}

/** A dear row is still one observation, so the rows weigh (Σw)² / Σw² in all: Kish's effective sample size. */
function effectiveWeights(counts: Float64Array, costs?: number[]): Float64Array {
  if (!costs) return counts.map(() => 1);
  const masses = counts.map((count, label) => count * costs[label]);
  const scale = sum(masses) / sum(masses.map((mass, label) => mass * costs[label]));
  return Float64Array.from(costs, (cost) => Math.max(STEP, inSteps(scale * cost)));
}

function numberOutcomes({ values }: NumberTarget): Outcomes {
  const rows = values.length;
  // Measuring from the first value makes the mean of equal values exact.
  const centre = values[0] + sum(values.map((value) => value - values[0])) / rows;
  const scale = Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (VARIANCE * rows));
  const amounts = values.map((value) => (scale > 0 ? inSteps((value - centre) / scale) : 0));
  const weights = Float64Array.of(1);
  const sums = Float64Array.of(rows, sum(amounts));
  const labels = new Uint16Array(rows);
  return { labels, amounts, weights, sums, original: [0], originalWeights: weights, centre, scale };
}

function inSteps(value: number): number {
  return Math.round(value / STEP) * STEP;
}
