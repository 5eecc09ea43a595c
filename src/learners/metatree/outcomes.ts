import { dot, sum } from "../../core/sum.ts";
import { allRows, type ClassTarget, type NumberTarget, type Target } from "../../table/dataset.ts";
import { summariseNumbers } from "../../tree/assemble.ts";

/** Weights and amounts are multiples of this, so that their sums are exact and no class is lost in rounding. */
const STEP = 2 ** -16;
/** Numbers are given the impurity of two even classes, so that a gain means about as much in both tasks. */
export const VARIANCE = 0.5;

/**
 * A node's target, in a form that names and units cannot change. Each row adds an amount to the mass of its class:
 * its weight or, for a number, its weight times its standardised value. A number has one class, which makes a gain
 * in Gini purity a fall in squared error.
 */
export interface Outcomes {
  /** Classes are numbered from the heaviest, and only those that are present. */
  labels: Uint16Array;
  amounts: Float64Array;
  /** For `weightAt`. They add up to as many plain rows as would say as much. */
  weights: Float64Array;
  /** What a weight of 1 in the target comes to here. */
  weightScale: number;
  /** The weight of all rows, and then each class's mass. */
  sums: Float64Array;
  /** For each class, its index in the target. */
  classes: number[];
  /** What a leaf multiplies each class's mass by, before it predicts the greatest: see `withFitWeights`. */
  costs: Float32Array;
  /** A number is `centre + scale * amount / weight`. */
  centre: number;
  scale: number;
}

export function outcomesOf(target: Target): Outcomes {
  const given = target.weights ?? new Float64Array();
  // A heavy row is still one observation, so the rows weigh (Σw)² / Σw² in all: Kish's effective sample size.
  const weightScale = target.weights ? sum(given) / dot(given, given) : 1;
  const weights = new Float64Array(given.length);
  for (let row = 0; row < given.length; row++)
    weights[row] = Math.max(STEP, inSteps(weightScale * given[row]));
  const weighted = { ...target, weights: target.weights && weights };
  const own = weighted.task === "classification" ? classOutcomes(weighted) : numberOutcomes(weighted);
  return { ...own, weights, weightScale };
}

type OwnOutcomes = Omit<Outcomes, "weights" | "weightScale">;

function classOutcomes(target: ClassTarget): OwnOutcomes {
  const rows = target.labels.length;
  const amounts = target.weights ?? new Float64Array(rows).fill(1);
  const masses = new Float64Array(target.classes.length);
  // Classes that weigh the same go by their first rows, since their names must not matter.
  const classes: number[] = [];
  for (let row = 0; row < rows; row++) {
    if (masses[target.labels[row]] === 0) classes.push(target.labels[row]);
    masses[target.labels[row]] += amounts[row];
  }
  classes.sort((a, b) => masses[b] - masses[a]);
  const renumbered = new Int32Array(masses.length);
  for (const [number, label] of classes.entries()) renumbered[label] = number;
  const labels = new Uint16Array(rows);
  for (let row = 0; row < rows; row++) labels[row] = renumbered[target.labels[row]];
  const sums = Float64Array.of(sum(masses), ...classes.map((label) => masses[label]));
  const costs = Float32Array.from(classes, (label) => target.costs?.[label] ?? 1);
  return { labels, amounts, sums, classes, costs, centre: 0, scale: 0 };
}

function numberOutcomes(target: NumberTarget): OwnOutcomes {
  const { values, weights } = target;
  const { weight, mean: centre, deviation } = summariseNumbers(target, allRows(values.length));
  const scale = deviation / Math.sqrt(VARIANCE);
  const amounts = new Float64Array(values.length);
  for (let row = 0; scale > 0 && row < values.length; row++) {
    amounts[row] = inSteps(((weights ? weights[row] : 1) * (values[row] - centre)) / scale);
  }
  const sums = Float64Array.of(weight, sum(amounts));
  return {
    labels: new Uint16Array(values.length),
    amounts,
    sums,
    classes: [0],
    costs: Float32Array.of(1),
    centre,
    scale,
  };
}

function inSteps(value: number): number {
  return Math.floor(value / STEP + 0.5) * STEP;
}

/** The weights as a scan's kernels take them. With classes, they are the amounts, and are not sent twice. */
export function scanWeightsOf({ weights, classes }: Outcomes): Float64Array {
  return classes.length > 1 ? new Float64Array() : weights;
}

/** Whether the rows differ at all. */
export function isMixed({ classes, scale }: Outcomes): boolean {
  return classes.length > 1 || scale > 0;
}

/** The Gini impurity, or a number's variance. */
export function impurityOf({ sums, scale }: Outcomes): number {
  return scale > 0 ? VARIANCE : 1 - sum(sums.subarray(1).map((mass) => mass * mass)) / sums[0] / sums[0];
}
