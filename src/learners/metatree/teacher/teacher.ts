import type { Random } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import { allRows, type ClassTarget, type Dataset } from "../../../table/dataset.ts";
import { countClasses } from "../../../tree/assemble.ts";
import type { FeatureLookup } from "../../../tree/route.ts";
import { LARGE_NODE } from "../effort.ts";
import { isMixed, type Outcomes } from "../outcomes.ts";
import { sampleByWeight } from "../weights.ts";
import { fitProcess } from "./process.ts";
import { synthesise, type TrainingSet, trainingSetOf } from "./synthesise.ts";

const SAMPLE_ROWS = 512;
/** Past either of these a teacher is not worth its time, and plans are made on the real rows alone. */
const MOST = { rows: LARGE_NODE, classes: 32 };
/** What all the synthetic rows count as: so many real ones for each that the table has, up to a limit. */
const WORTH = { perRow: 6, most: 1536 };

/**
 * Rows synthesised from the whole training set, and labelled by a Gaussian process. They lend a node what the rows
 * outside it know: which columns matter, and where the boundary runs.
 */
export interface Teacher {
  rows: Int32Array;
  /** The synthetic rows' values in one column. */
  lookup: FeatureLookup;
  /** For `weightAt`: how heavy the real rows around each synthetic one are, for their classes. */
  weights: Float64Array;
  /** `[row][class]` masses of the classes in `outcomes`, or a number's amounts on its scale. */
  predictions: Float64Array;
  outcomes: Outcomes;
  /** How many real rows a synthetic one counts as. */
  worth: number;
  /** The share of the target's variance that the process explains on a row that is left out. */
  skill: number;
}

export function trainTeacher(data: Dataset, count: number, random: Random): Teacher | undefined {
  if (count === 0 || data.rows > MOST.rows) return undefined;
  const training = trainingSetOf(sampleByWeight(data, SAMPLE_ROWS, random));
  const { columns, outcomes } = training;
  if (columns === 0 || !isMixed(outcomes) || outcomes.classes.length > MOST.classes) return undefined;

  const { skill, predict } = fitProcess(training, random);
  const { slots, lookup, weights } = synthesise(training, count, random);
  const worth = Math.min(WORTH.perRow * data.rows, WORTH.most) / count;
  const predictions = predict(slots);
  if (data.target.task === "classification") toMasses(predictions, classFactors(data.target, training));
  return { rows: allRows(count), lookup, weights, predictions, outcomes, worth, skill };
}

/** Each class's share of the table's weight, over its share of the sample's rows. */
function classFactors(target: ClassTarget, { outcomes, counts, rows }: TrainingSet): number[] {
  const masses = countClasses(target, allRows(target.labels.length));
  return outcomes.classes.map((label, k) => masses[label] / target.labels.length / (counts[k] / rows));
}

/** Makes each row's predictions probabilities, in place, and multiplies them by their classes' factors. */
function toMasses(predictions: Float64Array, factors: number[]): void {
  for (let first = 0; first < predictions.length; first += factors.length) {
    const row = predictions.subarray(first, first + factors.length);
    for (let k = 0; k < row.length; k++) row[k] = Math.max(0, row[k]);
    const total = sum(row);
    for (let k = 0; k < row.length; k++) row[k] *= factors[k] / total;
  }
}
