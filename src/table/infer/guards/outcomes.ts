import { sum } from "../../../core/sum.ts";
import type { Target } from "../../dataset.ts";

/** Each row's class, as its index, or its number. */
export function outcomesOf(target: Target): Int32Array | Float64Array {
  return target.task === "classification" ? target.labels : target.values;
}

/** How often each value occurs. All the missing ones count as one. */
export function tally<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The chance that two of these values, drawn without replacement, are equal. */
export function chanceOfMatch(values: Int32Array | Float64Array | number[]): number {
  let pairs = 0;
  for (const count of tally(values).values()) pairs += count * (count - 1);
  return pairs / (values.length * (values.length - 1));
}

/** How unlike two of these rows' outcomes are on average: the Gini impurity or the variance, both without bias. */
export function spreadOf(target: Target, rows: number[]): number {
  const outcomes = outcomesOf(target);
  const own = rows.map((row) => outcomes[row]);
  if (target.task === "classification") return 1 - chanceOfMatch(own);
  const mean = sum(own) / own.length;
  return sum(own.map((value) => (value - mean) ** 2)) / (own.length - 1);
}
