import type { ClassTarget } from "../../table/dataset.ts";
import { relativeCosts } from "./costs.ts";

/** Weights are multiples of this, so that their sums are exact and no class is lost in rounding. */
const WEIGHT_STEP = 2 ** -16;

/** A node's labels, renumbered from the heaviest class, so that the classes' names cannot matter. */
export interface NodeClasses {
  labels: Uint16Array;
  /** Rows of each class that is present. */
  totals: Int32Array;
  /** What a row of each class weighs: its cost, scaled so that all the rows add up to `effectiveRows`. */
  weights: Float64Array;
  /** How many unweighted rows would say as much as the node's do. */
  effectiveRows: number;
  /** For each new number, the class's index in the target. */
  original: number[];
}

export function nodeClasses(target: ClassTarget): NodeClasses {
  const counts = new Int32Array(target.classes.length);
  const original: number[] = [];
  for (let row = 0; row < target.labels.length; row++) {
    if (counts[target.labels[row]]++ === 0) original.push(target.labels[row]);
  }
  const byLabel = effectiveWeights(counts, relativeCosts(target));
  original.sort((a, b) => counts[b] * byLabel[b] - counts[a] * byLabel[a]);
  const renumbered = new Int32Array(counts.length);
  for (const [number, label] of original.entries()) renumbered[label] = number;
  const labels = new Uint16Array(target.labels.length);
  for (let row = 0; row < labels.length; row++) labels[row] = renumbered[target.labels[row]];
  const totals = Int32Array.from(original, (label) => counts[label]);
  const weights = Float64Array.from(original, (label) => byLabel[label]);
  return { labels, totals, weights, effectiveRows: sumOf(weighed(totals, weights)), original };
}

/** A dear row is still one observation, so the rows weigh (Σw)² / Σw² in all: Kish's effective sample size. */
function effectiveWeights(counts: Int32Array, costs?: number[]): Float64Array {
  if (!costs) return new Float64Array(counts.length).fill(1);
  const ratios = Float64Array.from(costs);
  const masses = weighed(counts, ratios);
  const scale = sumOf(masses) / sumOf(weighed(masses, ratios));
  return ratios.map((ratio) => Math.max(1, Math.round((scale * ratio) / WEIGHT_STEP)) * WEIGHT_STEP);
}

/** Each class's rows times its weight. */
export function weighed(counts: ArrayLike<number>, weights: Float64Array): Float64Array {
  return weights.map((weight, label) => weight * counts[label]);
}

export function sumOf(masses: Float64Array): number {
  return masses.reduce((sum, mass) => sum + mass, 0);
}

/** Weight times one minus Gini impurity. Summed over a split's sides, greater is better. */
export function purityOf(masses: Float64Array): number {
  const weight = sumOf(masses);
  return weight > 0 ? sumOf(weighed(masses, masses)) / weight : 0;
}
