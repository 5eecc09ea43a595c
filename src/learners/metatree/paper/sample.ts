import { type Random, sampleIndices, shuffle } from "../../../core/random.ts";
import { sum } from "../../../core/sum.ts";
import {
  allRows,
  type ClassTarget,
  type Dataset,
  type Feature,
  gather,
  isCategory,
} from "../../../table/dataset.ts";
import { countClasses } from "../../../tree/assemble.ts";
import { formatCount } from "../../../tree/format.ts";
import type { Split } from "../../../tree/tree.ts";
import { inLevels } from "../../core/ordered.ts";
import { thresholdSplit } from "../../core/splitters/splits.ts";
import { fitWeights } from "../../core/weights.ts";

/** The most that the paper's network takes at once. */
export const PAPER_LIMITS = { rows: 256, columns: 10, classes: 10 };

/** A column as plain finite numbers. A category's are its codes, as in the paper's training data. */
export interface SampledColumn {
  feature: Feature;
  values: Float64Array;
  /** The median, which stands in for each missing value. */
  fill: number;
}

/** As much of a table as the paper's network can see. */
export interface PaperSample {
  columns: SampledColumn[];
  labels: Int32Array;
  /** Whatever was left out, merged or filled in. */
  warnings: string[];
}

/** The rows come shuffled, because the network has a bias for each position and files are often sorted. */
export function drawSample(
  data: Dataset<ClassTarget>,
  random: Random,
  mostRows = PAPER_LIMITS.rows,
): PaperSample {
  const weights = fitWeights(data.target);
  const rows = shuffle(
    weights
      ? drawByWeight(data.target.labels, weights, mostRows, random)
      : sampleIndices(random, data.rows, mostRows),
    random,
  );
  const usable = data.features.flatMap((feature) => finiteColumn(feature, rows) ?? []);
  const columns = Array.from(
    sampleIndices(random, usable.length, PAPER_LIMITS.columns),
    (index) => usable[index],
  );
  const { labels, classCount } = fewClasses(data.target, rows);
  const hasMissing = columns.some(({ feature }) => feature.values.some(Number.isNaN));

  const warnings = [
    weights &&
      `takes no weights or costs, so it chose its splits on ${mostRows} rows drawn in proportion to their weight: ${formatCount(new Set(rows).size)} different ones of the ${formatCount(data.rows)}. The leaves count all of them.`,
    !weights &&
      rows.length < data.rows &&
      `takes ${mostRows} rows at most, so it chose its splits on a random ${mostRows} of the ${formatCount(data.rows)}. The leaves count all of them.`,
    columns.length < usable.length &&
      `takes ${columns.length} columns at most, so it saw a random ${columns.length} of the ${formatCount(usable.length)}. Exclude columns to choose which.`,
    classCount > PAPER_LIMITS.classes &&
      `takes ${PAPER_LIMITS.classes} classes at most, so it saw the ${classCount - PAPER_LIMITS.classes + 1} rarest as one. The leaves still tell them apart.`,
    hasMissing && `takes no missing values, so it saw each as its column's middle value.`,
  ].flatMap((warning) => (warning ? `This model ${warning}` : []));
  return { columns, labels, warnings };
}

/** Systematic sampling: each class gets its share of the weight to within a row, with as few repeats as can be. */
function drawByWeight(labels: Int32Array, weights: Float64Array, count: number, random: Random): Int32Array {
  const order = shuffle(allRows(labels.length), random).sort((a, b) => labels[a] - labels[b]);
  const step = sum(weights) / count;
  const start = random();
  let [next, passed] = [0, 0];
  return new Int32Array(count).map((_, draw) => {
    while (next < order.length && passed <= (start + draw) * step) passed += weights[order[next++]];
    return order[next - 1];
  });
}

/** The split, in the user's terms, that divides a sampled column between two of its values. */
export function splitBetween({ feature, fill }: SampledColumn, low: number, high: number): Split {
  const cut = thresholdSplit(feature, low, high, 0);
  const split = { ...cut, missing: Number(fill > cut.threshold) };
  // The network saw a category's codes as though its levels had an order.
  return inLevels(split, { ...feature.schema, ordered: isCategory(feature) });
}

/** Infinities become the least or greatest value, which lies on the same side of every cut. A constant column is no use. */
function finiteColumn(feature: Feature, rows: Int32Array): SampledColumn | undefined {
  const values = gather(feature.values, rows);
  const sorted = values.filter(Number.isFinite).sort();
  const [least, greatest, fill] = [sorted[0], sorted[sorted.length - 1], sorted[sorted.length >> 1]];
  if (!(least < greatest)) return undefined;
  const finite = (value: number): number =>
    Number.isNaN(value) ? fill : Math.min(Math.max(value, least), greatest);
  return { feature, values: values.map(finite), fill };
}

/** Numbers the sample's classes from 0, in their own order. Past the limit, the rarest share the last number. */
function fewClasses(target: ClassTarget, rows: Int32Array): { labels: Int32Array; classCount: number } {
  const counts = countClasses({ ...target, weights: undefined }, rows);
  const present = [...counts.keys()].filter((label) => counts[label] > 0);
  const last = PAPER_LIMITS.classes - 1;
  const kept =
    present.length <= PAPER_LIMITS.classes
      ? present
      : present.toSorted((a, b) => counts[b] - counts[a]).slice(0, last);
  const numbers = new Map(kept.map((label, number) => [label, number]));
  return { labels: rows.map((row) => numbers.get(target.labels[row]) ?? last), classCount: present.length };
}
