import { type Random, randomIndex } from "../../src/core/random.ts";

export function between(random: Random, low: number, high: number): number {
  return low + random() * (high - low);
}

/** Uniform in the logarithm, so that small values are as common as large ones. */
export function logBetween(random: Random, low: number, high: number): number {
  return low * (high / low) ** random();
}

export function oneOf<Item>(random: Random, items: readonly Item[]): Item {
  return items[randomIndex(random, items.length)];
}

export function weightedOneOf<Item>(random: Random, choices: readonly (readonly [number, Item])[]): Item {
  let left = random() * choices.reduce((sum, [weight]) => sum + weight, 0);
  for (const [weight, item] of choices) {
    left -= weight;
    if (left < 0) return item;
  }
  return choices[0][1];
}

export function filled(count: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) values[i] = valueAt(i);
  return values;
}

/** Shifts and scales, in place, to mean 0 and variance 1. */
export function standardise(values: Float64Array): Float64Array {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    squares += values[i] * values[i];
  }
  const mean = sum / values.length;
  const deviation = Math.sqrt(Math.max(0, squares / values.length - mean * mean)) || 1;
  for (let i = 0; i < values.length; i++) values[i] = (values[i] - mean) / deviation;
  return values;
}

/** Estimated from the first rows, which are in random order. */
export function quantile(values: Float64Array, share: number): number {
  const sorted = values.slice(0, 300).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}
