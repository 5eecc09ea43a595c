import { type Random, sampleIndices } from "../core/random.ts";
import type { Dataset, Target } from "./dataset.ts";
import { holdOut } from "./folds.ts";
import { subset } from "./subset.ts";

/** Up to `count` of the columns, in their order. */
export function someColumns<T extends Target>(data: Dataset<T>, count: number, random: Random): Dataset<T> {
  const picked = sampleIndices(random, data.features.length, count);
  return { ...data, features: Array.from(picked, (column) => data.features[column]) };
}

/** Up to `count` of the rows, in their order. */
export function someRows<T extends Target>(data: Dataset<T>, count: number, random: Random): Dataset<T> {
  return subset(data, sampleIndices(random, data.rows, count));
}

/** Up to `count` of the rows, in their order, with each class keeping its share. */
export function stratifiedSample(data: Dataset, count: number, seed: number): Dataset {
  if (data.rows <= count) return data;
  const { train } = holdOut({ ...data, splitBy: undefined }, { testShare: 1 - count / data.rows, seed });
  return subset(data, train);
}
