import { atOnce } from "../../../core/pacer.ts";
import { allRows, classOf, type Dataset } from "../../../table/dataset.ts";
import { CUT, CUT_CHANNELS, OUTPUTS } from "../format.ts";
import { kernels } from "../kernels/compiled.ts";
import { BINS, weightAt } from "../kernels/rows.ts";
import { coarseBins, pairedGains } from "../shortlist.ts";
import { type Survey, surveyInSteps } from "../survey.ts";

/** The survey of the rows that a teacher learns from. Each weighs what it does beside the others of its class. */
export type TrainingSet = Survey;

/** A Gaussian process, with a signal of 1. */
export interface Process {
  /** `[slot][bin]`: two rows' covariance is the product, over the columns, of the factor for their two bins. */
  factors: Float32Array;
  /** For each training row. */
  noises: Float32Array;
  /** What its departures from the mean are multiplied by. */
  boldness: number;
}

/** Costs are left out, so that the teacher learns plain probabilities. */
export function trainingSetOf(sample: Dataset): TrainingSet | undefined {
  const target = { ...sample.target, costs: undefined, goal: undefined, weights: emphasisOf(sample) };
  const node = { data: { ...sample, target }, depth: 2, depthLeft: 2, maxLeaves: Infinity, minLeaf: 1 };
  const survey = atOnce(surveyInSteps(node));
  if (!survey) return undefined;
  const { axes, outcomes, evidence } = survey;
  const gains = pairedGains(
    axes.map((axis) => coarseBins(axis, 1)),
    outcomes,
    1,
  );
  for (const slot of allRows(axes.length * BINS)) {
    evidence.cuts[slot * CUT_CHANNELS + CUT.pairedGain] = gains[Math.floor(slot / BINS)] / outcomes.sums[0];
  }
  return survey;
}

/** Each row's weight over the mean weight of its class, unless that is 1 for all. */
export function emphasisOf({ target }: Dataset): Float64Array | undefined {
  const classes: { rows: number; weight: number }[] = [];
  for (const [row, weight] of target.weights?.entries() ?? []) {
    const { rows = 0, weight: before = 0 } = classes[classOf(target, row)] ?? {};
    classes[classOf(target, row)] = { rows: rows + 1, weight: before + weight };
  }
  const ratios = target.weights?.map((weight, row) => {
    const own = classes[classOf(target, row)];
    return Math.fround((weight * own.rows) / own.weight);
  });
  return ratios?.some((ratio) => ratio !== 1) ? ratios : undefined;
}

/**
 * The process that the network's outputs describe. For each cut they are the logarithms of a rough and a smooth
 * distance across it, and of one from the bin below it to any other. training/teaching.py is this in PyTorch.
 */
export function processOf({ axes, node }: TrainingSet, outputs: Float32Array): Process {
  const rates = outputs.map(Math.exp);
  const factors = new Float32Array(axes.length * BINS * BINS).fill(1);
  for (const [column, { edges }] of axes.entries()) {
    const first = column * BINS;
    for (let a = 0; a < edges.length; a++) {
      for (let b = a + 1, rough = 0, smooth = 0; b <= edges.length; b++) {
        rough += rates[(first + b - 1) * OUTPUTS];
        smooth += rates[(first + b - 1) * OUTPUTS + 1];
        const apart = rates[(first + a) * OUTPUTS + 2] + rates[(first + b) * OUTPUTS + 2];
        factors[(first + a) * BINS + b] = factors[(first + b) * BINS + a] = Math.exp(
          -rough - smooth * smooth - apart,
        );
      }
    }
  }
  const [noise, trust, boldness] = rates.subarray(-OUTPUTS);
  const { weights = new Float64Array() } = node.data.target;
  const noises = Float32Array.from(
    allRows(node.data.rows),
    (row) => 0.003 + noise / weightAt(weights, row) ** (trust / (1 + trust)),
  );
  return { factors, noises, boldness };
}

/** `[class][row]`: each training row's 0 or 1 in each class, or its standardised number, less the mean. */
export function targetsOf({ outcomes: { labels, amounts, weights, sums } }: TrainingSet): {
  targets: Float32Array;
  means: Float64Array;
} {
  const rows = labels.length;
  const means = sums.subarray(1).map((mass) => mass / sums[0]);
  const targets = new Float32Array(means.length * rows);
  for (const [k, mean] of means.entries()) targets.fill(-mean, k * rows, (k + 1) * rows);
  for (let row = 0; row < rows; row++)
    targets[labels[row] * rows + row] += amounts[row] / weightAt(weights, row);
  return { targets, means };
}

/** `[row][class]` probabilities, not yet kept between 0 and 1, or a number's amounts; and their variance. */
export function predict(
  training: TrainingSet,
  { factors, noises, boldness }: Process,
  slots: Uint16Array,
): { predictions: Float32Array; variance: number } {
  const { targets, means } = targetsOf(training);
  const predictions = kernels.posteriorMeans(training.pool.slots, targets, factors, noises, slots);
  let squares = 0;
  for (let i = 0; i < predictions.length; i++) {
    const offset = boldness * predictions[i];
    squares += offset * offset;
    predictions[i] = offset + means[i % means.length];
  }
  return { predictions, variance: (squares * means.length) / predictions.length };
}
