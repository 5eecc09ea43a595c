import { gaussian, type Random, randomIndex, shuffle } from "../../src/core/random.ts";
import { indexOfGreatest } from "../../src/learners/metatree/scan.ts";
import type { ClassTarget, Dataset } from "../../src/table/dataset.ts";
import { blankSome, type GeneratedColumn, labelled, latentColumns, shapeColumns } from "./columns.ts";
import { between, filled, logBetween, quantile, standardise, weightedOneOf } from "./draw.ts";
import { causedScores } from "./rules.ts";
import { xorTask } from "./xor.ts";

interface Shape {
  rows: number;
  columns: number;
  /** Each class's share of the rows. */
  sizes: Float64Array;
}

interface Drawn {
  columns: GeneratedColumn[];
  labels: Int32Array;
}

/** A random classification table. Its rows are independent, so any of them can be held out. */
export function generateTask(random: Random, rows: number, hasRareClass = false): Dataset<ClassTarget> {
  const columns = columnCount(random);
  if (!hasRareClass && random() < 0.04) {
    const noise = Math.max(0, between(random, -0.05, 0.28));
    return xorTask(random, { rows, columns, level: random() < 0.75 ? 1 : 2, noise });
  }
  const classes = weightedOneOf(random, [
    [64, 2],
    [33, Math.round(logBetween(random, 2.6, 10.4))],
    [3, Math.round(logBetween(random, 11, 26))],
  ]);
  const draw = random() < (classes === 2 ? 0.15 : 0.4) ? clusters : ruled;
  const rare = logBetween(random, 0.02, 0.2);
  const sizes = hasRareClass ? Float64Array.of(1 - rare, rare) : classSizes(random, classes);
  const drawn = draw(random, { rows, columns, sizes });

  const flipped = random() < 0.3 ? between(random, 0, 0.3) : 0;
  const labels = drawn.labels.map((label) =>
    random() < flipped ? drawn.labels[randomIndex(random, rows)] : label,
  );
  const byClass = Float64Array.from(labels, (label) => (label % 2) - 0.5);
  blankSome(random, drawn.columns, byClass);
  return labelled(shuffle(drawn.columns, random), labels, sizes.length);
}

export function columnCount(random: Random): number {
  return weightedOneOf(random, [
    [3, 2 + randomIndex(random, 8)],
    [5, 10],
    [2, Math.round(logBetween(random, 11, 50))],
  ]);
}

/** The columns come first and cause the label. */
function ruled(random: Random, { rows, columns: count, sizes }: Shape): Drawn {
  const { columns, score } = causedScores(random, rows, count);
  const isGraded = sizes.length === 2 || random() < 0.4;
  return { columns, labels: isGraded ? bands(score(), sizes) : winners(random, score, sizes.length) };
}

/** Cuts one score into classes, as grades are. */
function bands(score: Float64Array, sizes: Float64Array): Int32Array {
  let below = 0;
  const edges = sizes.subarray(1).map((size) => {
    below += size;
    return quantile(score, below);
  });
  return Int32Array.from(score, (value) => edges.reduce((band, edge) => band + Number(value > edge), 0));
}

/** Gives each class a score of its own, and each row to the highest. */
function winners(random: Random, score: () => Float64Array, classes: number): Int32Array {
  const scores = Array.from({ length: classes }, score);
  const heads = filled(classes, () => 0.4 * gaussian(random));
  return Int32Array.from(scores[0], (_, row) =>
    indexOfGreatest(heads.map((head, label) => head + scores[label][row])),
  );
}

/** The label comes first and shifts the columns, as a species does its measurements. */
function clusters(random: Random, { rows, columns, sizes }: Shape): Drawn {
  const classes = sizes.length;
  const chances = Array.from(sizes, (size, label) => [size, label] as const);
  const labels = Int32Array.from({ length: rows }, () => weightedOneOf(random, chances));
  const modes = random() < 0.6 ? 1 : 2 + randomIndex(random, 2);
  const cluster = labels.map((label) => label * modes + randomIndex(random, modes));
  const separation = logBetween(random, 0.25, 2.5);
  const unevenness = between(random, 0, 0.5);
  const latents = latentColumns(random, rows, columns).map((latent) => {
    const strength = random() < 0.25 ? 0 : separation * random();
    const centres = filled(classes * modes, () => strength * gaussian(random));
    const spreads = filled(classes * modes, () =>
      Math.exp(Math.min(1, strength) * unevenness * gaussian(random)),
    );
    return standardise(latent.map((z, row) => centres[cluster[row]] + spreads[cluster[row]] * z));
  });
  return { columns: shapeColumns(random, latents), labels };
}

function classSizes(random: Random, classes: number): Float64Array {
  const imbalance = random() < 0.5 ? 0.25 : 1.1;
  const sizes = filled(classes, () => Math.exp(imbalance * gaussian(random)));
  const total = sizes.reduce((sum, size) => sum + size);
  return sizes.map((size) => size / total);
}
