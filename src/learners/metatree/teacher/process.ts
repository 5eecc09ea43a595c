import { type Random, sampleIndices } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import { dot } from "../../../core/wasm/numbers.ts";
import { allRows, gather, isCategory } from "../../../table/dataset.ts";
import { kernels } from "../kernels/compiled.ts";
import { COARSE_BINS } from "../kernels/pairs.ts";
import { BINS, weightAt } from "../kernels/rows.ts";
import { impurityOf } from "../outcomes.ts";
import type { TrainingSet } from "./synthesise.ts";

/** The columns' rates and the noise are tuned on at most this many rows, since a step costs their cube. */
const TUNING_ROWS = 256;
const STEPS = 2;
/** Where tuning starts: the noise beside a signal of 1, and the rates, spread evenly and by what a column explains. */
const START = { noise: 0.4, rates: 0.3, perShare: 1.5 };
/** The chi-squared that a column of noise adds to the luckiest of ten partners, given two classes. */
const BY_CHANCE = 20;
/** How far apart two levels of a category are. Two random numbers are 1.15 apart, in deviations of their ranks. */
const LEVELS_APART = 1.5;

interface Ranks {
  ranks: Float64Array;
  deviation: number;
}

export interface Process {
  /** The share of the target's variance that it explains on a row that is left out. */
  skill: number;
  /** Its weighted squared error on those rows. */
  error: number;
  /** `[row][class]` probabilities, not yet kept between 0 and 1, or a number's amounts. */
  predict(slots: Uint8Array): Float64Array;
}

/**
 * A Gaussian process whose covariance falls exponentially with the distance between two rows' ranks, at a rate
 * of its own in each column. Tuning the rates by marginal likelihood finds the columns that matter.
 */
export function fitProcess(training: TrainingSet, random: Random): Process {
  const { rows, emphasis } = training;
  const tuningRows = sampleIndices(random, rows, TUNING_ROWS);
  const even = tuneProcess(training, tuningRows, new Float64Array(rows).fill(1));
  if (emphasis.length === 0) return even;
  // Trusting the heavy rows more only wastes the light ones, unless the two follow different rules.
  const scale = rows / dot(emphasis, 0, emphasis, 0, rows);
  const trust = emphasis.map((weight) => weight * scale);
  const trusting = tuneProcess(training, tuningRows, trust);
  return trusting.error < even.error ? trusting : even;
}

/** A row's noise is divided by its `trust`, as though it were so many rows that agree. */
function tuneProcess(training: TrainingSet, tuningRows: Int32Array, trust: Float64Array): Process {
  const { rows, columns, outcomes, emphasis } = training;
  const classCount = outcomes.classes.length;
  const means = new Float64Array(classCount);
  const plain = outcomes.amounts.map((amount, row) => amount / weightAt(outcomes.weights, row));
  const trusted = sum(trust);
  for (const [row, label] of outcomes.labels.entries()) means[label] += (trust[row] * plain[row]) / trusted;
  const trainingOn = (listed: Int32Array): [slots: Uint8Array, targets: Float64Array] => {
    const slots = new Uint8Array(listed.length * columns);
    const targets = new Float64Array(classCount * listed.length);
    for (const [i, row] of listed.entries()) {
      slots.set(training.slots.subarray(row * columns, (row + 1) * columns), i * columns);
      for (let k = 0; k < classCount; k++) targets[k * listed.length + i] = -means[k];
      targets[outcomes.labels[row] * listed.length + i] += plain[row];
    }
    return [slots, targets];
  };

  const ranks = ranksOf(training);
  const apart = binDistances(training, ranks);
  const rates = pairedShares(training, ranks).map((share) => START.rates / columns + START.perShare * share);
  const logs = [...rates, START.noise].map(Math.log);
  const distances = (): Float64Array => {
    const rates = logs.map(Math.exp);
    return apart.map((distance, i) => distance * rates[Math.floor(i / BINS ** 2)]);
  };
  const covariance = (
    listed: Int32Array,
    scaled: Float64Array,
  ): [factors: Float64Array, noises: Float64Array] => [
    scaled.map((distance) => Math.exp(-distance)),
    gather(trust, listed).map((own) => Math.exp(logs[columns]) / own),
  ];

  const tuning = trainingOn(tuningRows);
  const strides = logs.map(() => 1);
  let slopes: Float64Array = new Float64Array(logs.length);
  for (let step = 0; step < STEPS; step++) {
    const earlier = slopes;
    const scaled = distances();
    slopes = kernels.likelihoodSlopes(...tuning, ...covariance(tuningRows, scaled), scaled);
    for (const i of logs.keys()) {
      // A slope that has changed its sign was overshot.
      if (slopes[i] * earlier[i] < 0) strides[i] /= 2;
      logs[i] += strides[i] * Math.tanh(slopes[i]);
    }
  }
  const weightedSum = (byRow: Float64Array): number =>
    sum(byRow.map((value, i) => value * weightAt(emphasis, tuningRows[i % tuningRows.length])));
  const error = weightedSum(slopes.subarray(logs.length));
  return {
    error,
    skill: 1 - error / weightedSum(tuning[1].map((target) => target * target)),
    predict: (slots) =>
      kernels
        .posteriorMeans(...trainingOn(allRows(rows)), ...covariance(allRows(rows), distances()), slots)
        .map((offset, i) => offset + means[i % classCount]),
  };
}

/** For each column, the share of rows below the middle of each bin, and the deviation of that over the rows. */
function ranksOf({ slots, rows, features }: TrainingSet): Ranks[] {
  const shares = new Float64Array(features.length * BINS);
  for (const slot of slots) shares[slot] += 1 / rows;
  return features.map((_, column) => {
    const own = shares.subarray(column * BINS, (column + 1) * BINS);
    const ranks = own.map((share, bin) => sum(own.subarray(0, bin)) + share / 2);
    return {
      ranks,
      deviation: Math.sqrt(sum(own.map((share, bin) => share * (ranks[bin] - 0.5) ** 2))) || 1,
    };
  });
}

/** `[slot][bin]`: how far apart two bins of a column are. */
function binDistances({ features }: TrainingSet, columns: Ranks[]): Float64Array {
  const distances = new Float64Array(columns.length * BINS * BINS);
  for (const [column, { ranks, deviation }] of columns.entries()) {
    // A category's levels were put in order by the target, so their order would let the process see it twice.
    const isOrdered = !isCategory(features[column]);
    for (let a = 0, at = column * BINS * BINS; a < BINS; a++) {
      for (let b = 0; b < BINS; b++) {
        distances[at++] = isOrdered
          ? Math.abs(ranks[a] - ranks[b]) / deviation
          : LEVELS_APART * Number(a !== b);
      }
    }
  }
  return distances;
}

/** The share of the impurity that each column explains beside its best partner. No slope leads to an XOR. */
function pairedShares({ slots, rows, outcomes }: TrainingSet, columns: Ranks[]): Float64Array {
  const bins = new Uint8Array(slots.length);
  for (const [column, { ranks }] of columns.entries()) {
    for (let row = 0; row < rows; row++) {
      bins[column * rows + row] = COARSE_BINS * ranks[slots[row * columns.length + column] % BINS];
    }
  }
  const { labels, amounts, weights, sums, classes } = outcomes;
  return kernels
    .pairedGains(bins, labels, amounts, weights, classes.length)
    .map(
      (gain) =>
        Math.max(0, gain / impurityOf(outcomes) - BY_CHANCE / Math.sqrt(Math.max(1, classes.length - 1))) /
        sums[0],
    );
}
