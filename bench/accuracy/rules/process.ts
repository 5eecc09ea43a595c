import { sampleIndices, seededRandom } from "../../../src/core/random.ts";
import { dot, sum } from "../../../src/core/sum.ts";
import { CUT, CUT_CHANNELS } from "../../../src/learners/metatree/format.ts";
import { BINS } from "../../../src/learners/metatree/kernels/rows.ts";
import { type Process, type TrainingSet, targetsOf } from "../../../src/learners/metatree/teacher/process.ts";

/** A step of tuning costs the cube of its rows. */
const TUNING_ROWS = 256;
/** Where tuning starts: the noise beside a signal of 1, and the rates, spread evenly and by what a column explains. */
const START = { noise: 0.4, rates: 0.3, perShare: 1.5 };
/** The chi-squared that a column of noise adds to the luckiest of ten partners, given two classes. */
const BY_CHANCE = 20;
/** How far apart two levels of a category are. Two random numbers are 1.15 apart, in deviations of their ranks. */
const LEVELS_APART = 1.5;

/**
 * A covariance that falls exponentially with the distance between two rows' ranks, at a rate for each column that starts
 * from what the column explains, and is tuned by marginal likelihood. More than two steps do no better.
 */
export function tunedProcess(training: TrainingSet, steps: number): Process {
  const { axes, pool, evidence, outcomes } = training;
  const columns = axes.length;
  // Each row's classes add up to 1, which leaves one fewer free.
  const freedom = Math.max(outcomes.classes.length - 1, 1);
  const logs = axes.map((_, column) => {
    const share = evidence.cuts[column * BINS * CUT_CHANNELS + CUT.pairedGain] / evidence.node.gini;
    return Math.log(
      START.rates / columns +
        START.perShare * Math.max(0, share - BY_CHANCE / Math.sqrt(freedom) / pool.weight),
    );
  });
  logs.push(Math.log(START.noise));

  const apart = binDistances(training);
  if (steps > 0) tune(logs, training, apart, steps, freedom);
  const rates = logs.map(Math.exp);
  const factors = apart.map((distance, i) => Math.exp(-distance * rates[Math.floor(i / BINS ** 2)]));
  return { factors, noises: new Float32Array(pool.rows).fill(rates[columns]), boldness: 1 };
}

/** Moves the logs of the rates and of the noise uphill, in place. */
function tune(
  logs: number[],
  training: TrainingSet,
  apart: Float32Array,
  steps: number,
  freedom: number,
): void {
  const { axes, pool, outcomes } = training;
  const columns = axes.length;
  const rows = Array.from(sampleIndices(seededRandom(0), pool.rows, TUNING_ROWS));
  const { targets } = targetsOf(training);
  const tuned = outcomes.classes.map((_, k) =>
    Float64Array.from(rows, (row) => targets[k * pool.rows + row]),
  );
  const distances = axes.map((_, column) => {
    const slots = rows.map((row) => pool.slots[row * columns + column]);
    const pairs = new Float64Array(rows.length ** 2);
    for (let i = 0, at = 0; i < slots.length; i++)
      for (const b of slots) pairs[at++] = apart[slots[i] * BINS + (b % BINS)];
    return pairs;
  });
  const strides = logs.map(() => 1);
  for (let step = 0, earlier = logs.map(() => 0); step < steps; step++) {
    const slopes = likelihoodSlopes(distances, logs.map(Math.exp), tuned, freedom);
    for (const [i, slope] of slopes.entries()) {
      // A slope that has changed its sign was overshot.
      if (slope * earlier[i] < 0) strides[i] /= 2;
      logs[i] += strides[i] * Math.tanh(slope);
    }
    earlier = slopes;
  }
}

/** `[slot][bin]`: how far apart two bins of a column are. */
function binDistances({ axes, pool }: TrainingSet): Float32Array {
  const shares = new Float64Array(axes.length * BINS);
  for (const slot of pool.slots) shares[slot] += 1 / pool.rows;
  return Float32Array.from(
    axes.flatMap(({ levels }, column) => {
      const own = Array.from(shares.subarray(column * BINS, (column + 1) * BINS));
      const ranks = own.map((share, bin) => sum(own.slice(0, bin)) + share / 2);
      const deviation =
        Math.sqrt(
          dot(
            own,
            ranks.map((rank) => (rank - 0.5) ** 2),
          ),
        ) || 1;
      // A category's levels were put in order by the target, so their order would let the process see it twice.
      return ranks.flatMap((a, i) =>
        ranks.map((b, j) => (levels ? LEVELS_APART * Number(i !== j) : Math.abs(a - b) / deviation)),
      );
    }),
  );
}

/** The slope of the log marginal likelihood in the log of each column's rate, and last in that of the noise. */
function likelihoodSlopes(
  distances: Float64Array[],
  rates: number[],
  targets: Float64Array[],
  freedom: number,
): number[] {
  const rows = targets[0].length;
  const noise = rates[distances.length];
  const near = new Float64Array(rows * rows);
  for (const [column, pairs] of distances.entries())
    for (let i = 0; i < near.length; i++) near[i] -= rates[column] * pairs[i];
  for (let i = 0; i < near.length; i++) near[i] = Math.exp(near[i]);
  const inverse = invert(
    Array.from(targets[0], (_, i) => near.slice(i * rows, (i + 1) * rows).fill(1 + noise, i, i + 1)),
  );
  const duals = targets.map((values) => Float64Array.from(inverse, (row) => dot(row, values)));
  const variance = sum(duals.map((dual, k) => dot(dual, targets[k]))) / (freedom * rows);
  const pulls = new Float64Array(rows * rows);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < rows; j++, at++) {
      for (const dual of duals) pulls[at] += (dual[i] * dual[j]) / variance;
      pulls[at] = 0.5 * near[at] * (pulls[at] - freedom * inverse[i][j]);
    }
  }
  const trace = sum(inverse.map((_, i) => pulls[i * rows + i]));
  return [...distances.map((pairs, column) => -rates[column] * dot(pulls, pairs)), noise * trace];
}

/** Gauss-Jordan elimination, in place, of a positive definite matrix. */
function invert(matrix: Float64Array[]): Float64Array[] {
  for (const [i, pivot] of matrix.entries()) {
    const scale = 1 / pivot[i];
    pivot[i] = 1;
    for (let k = 0; k < pivot.length; k++) pivot[k] *= scale;
    for (const row of matrix) {
      if (row === pivot) continue;
      const factor = row[i];
      row[i] = 0;
      for (let k = 0; k < row.length; k++) row[k] -= factor * pivot[k];
    }
  }
  return matrix;
}
