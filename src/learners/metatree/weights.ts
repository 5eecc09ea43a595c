import type { Random } from "../../core/random.ts";
import { allRows, type Dataset, type Target } from "../../table/dataset.ts";
import { someRows } from "../../table/sample.ts";
import { subset } from "../../table/subset.ts";
import { countClasses } from "../../tree/assemble.ts";
import { fitWeights } from "../core/weights.ts";

/** The least mean weight of a class's rows, where that of all rows is 1. */
const LIGHTEST_CLASS = 0.2;

/**
 * The table with its costs folded into its rows' weights, but never so far that a class weighs next to nothing: every
 * gain would then be too small to see. The rest stays in `costs`, which only decide what a leaf predicts.
 */
export function withFitWeights<T extends Target>(data: Dataset<T>): Dataset<T> {
  const target: Target = data.target;
  let weights = fitWeights(target);
  let costs: number[] | undefined;
  if (weights && target.task === "classification") {
    const [counts, masses] = [undefined, weights].map((each) =>
      countClasses({ ...target, weights: each }, allRows(data.rows)),
    );
    const raises = masses.map((mass, label) =>
      Math.fround(Math.max(1, (LIGHTEST_CLASS * counts[label]) / (mass || 1))),
    );
    weights = weights.map((weight, row) => weight * raises[target.labels[row]]);
    costs = raises.map((raise) => Math.max(...raises) / raise);
  }
  // Rounding makes weights in the same ratios the same numbers, so that they break ties alike.
  return { ...data, target: { ...data.target, costs, weights: weights?.map(Math.fround) } };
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
