import type { Random } from "../../core/random.ts";
import { type Dataset, subset, type Target } from "../../table/dataset.ts";
import { someRows } from "../../table/sample.ts";
import { fitWeights } from "../core/weights.ts";

/** The table with its costs folded into its rows' weights, whose mean is 1. From here on, only those are read. */
export function withFitWeights<T extends Target>(data: Dataset<T>): Dataset<T> {
  const exact = fitWeights(data.target);
  // Rounding makes weights in the same ratios the same numbers, so that they break ties alike.
  const weights = exact && new Float64Array(new Float32Array(exact));
  return { ...data, target: { ...data.target, costs: undefined, weights } };
}

/**
 * About `count` different rows, drawn in proportion to their weights, so that few heavy ones are lost. Each then
 * weighs as much as the rows that it stands for, and the sample poses the same problem as the whole.
 */
export function sampleByWeight(data: Dataset, count: number, random: Random): Dataset {
  const { weights } = data.target;
  if (!weights || data.rows <= count) return someRows(data, count, random);
  const sure = sureWeight(weights, count);
  const drawn: number[] = [];
  for (let row = 0; row < weights.length; row++) if (random() * sure < weights[row]) drawn.push(row);
  const sample = subset(data, Int32Array.from(drawn));
  const corrected = sample.target.weights?.map((weight) => Math.max(weight, sure));
  return { ...sample, target: { ...sample.target, weights: corrected } };
}

/** The weight from which a row is sure to be drawn. Lighter rows share the places that those leave. */
function sureWeight(weights: Float64Array, places: number): number {
  for (let sure = Infinity; ; ) {
    let lightWeight = 0;
    let free = places;
    for (let row = 0; row < weights.length; row++) {
      if (weights[row] < sure) lightWeight += weights[row];
      else free--;
    }
    if (!(lightWeight / free < sure)) return sure;
    sure = lightWeight / free;
  }
}
