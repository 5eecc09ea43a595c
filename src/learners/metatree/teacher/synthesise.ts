import { atOnce } from "../../../core/pacer.ts";
import { type Random, randomIndex } from "../../../core/random.ts";
import { remembered } from "../../../core/remembered.ts";
import { sum } from "../../../core/sum.ts";
import { type Dataset, type Feature, gather } from "../../../table/dataset.ts";
import { type FeatureLookup, featureLookup } from "../../../tree/route.ts";
import { placeRows } from "../bins.ts";
import { kernels } from "../kernels/compiled.ts";
import { type Outcomes, outcomesOf } from "../outcomes.ts";
import { shortlistColumns } from "../shortlist.ts";

const NEIGHBOURS = 8;

/** The rows that a teacher learns from, in the bins of their most promising columns. */
export interface TrainingSet {
  rows: number;
  columns: number;
  slots: Uint8Array;
  sample: Dataset;
  outcomes: Outcomes;
  features: Feature[];
  /** The rows of each class. */
  counts: Float64Array;
  /** For `weightAt`: each row's weight over the mean weight of its class. Costs alone leave it empty. */
  emphasis: Float64Array;
}

export function trainingSetOf(sample: Dataset): TrainingSet {
  const outcomes = outcomesOf(sample.target);
  const scans = atOnce(shortlistColumns(sample.features, { outcomes, canPair: true, minLeaf: 1 }));
  const { slots } = placeRows(scans, featureLookup(sample.features));
  const features = scans.map(({ feature }) => feature);
  const { labels, weights, sums } = outcomes;
  const counts = new Float64Array(outcomes.classes.length);
  for (const label of labels) counts[label]++;
  const masses = sample.target.task === "classification" ? sums.subarray(1) : sums;
  const ratios = weights.map((weight, row) => (weight * counts[labels[row]]) / masses[labels[row]]);
  const emphasis = ratios.some((ratio) => ratio !== 1) ? ratios : new Float64Array();
  return { sample, outcomes, counts, emphasis, features, slots, rows: sample.rows, columns: scans.length };
}

/** Each synthetic row takes every value from a random near neighbour of one real row, so that columns stay correlated. */
export function synthesise(
  training: TrainingSet,
  count: number,
  random: Random,
): { slots: Uint8Array; lookup: FeatureLookup; weights: Float64Array } {
  const { sample, features, rows, columns, emphasis } = training;
  const near = Math.min(NEIGHBOURS, rows);
  const neighbours = kernels.nearestRows(training.slots, rows, near);
  const slots = new Uint8Array(count * columns);
  const donors = features.map((_, column) => {
    const from = new Int32Array(count);
    for (let row = 0; row < count; row++) {
      from[row] = neighbours[(row % rows) * near + randomIndex(random, near)];
      slots[row * columns + column] = training.slots[from[row] * columns + column];
    }
    return from;
  });

  // A synthetic row is as heavy as the real rows around it.
  const around = emphasis.map((_, row) =>
    sum(gather(emphasis, neighbours.subarray(row * near, (row + 1) * near))),
  );
  const mean = sum(around) / rows;
  const weights = new Float64Array(emphasis.length > 0 ? count : 0);
  for (let row = 0; row < weights.length; row++) weights[row] = around[row % rows] / mean;

  const sourceOf = featureLookup(sample.features);
  const synthetic = remembered((source: Feature): Feature => {
    const from = donors[features.indexOf(source)];
    const values = new Float64Array(count);
    for (let row = 0; row < count; row++) values[row] = source.values[from?.[row] ?? row % rows];
    return { schema: source.schema, values };
  });
  return { slots, weights, lookup: (column) => synthetic(sourceOf(column)) };
}
