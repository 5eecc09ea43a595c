import { type Feature, gather, isCategory } from "../../../table/dataset.ts";
import { momentsOf } from "../../core/linear/scale.ts";

/** Which of `count` bins each of some rows is in. */
export interface Bins {
  codes: Uint8Array;
  count: number;
}

/** Where to cut a number for two, three and four bins, in standard deviations from its mean: equal shares, were it uniform. */
const EDGES = {
  2: [0],
  3: [-Math.sqrt(3) / 3, Math.sqrt(3) / 3],
  4: [-Math.sqrt(3) / 2, 0, Math.sqrt(3) / 2],
};

export type BinCount = keyof typeof EDGES;

/** A category's levels, of which any past `mostLevels` share bins, or a number's ranges. Missing values have a bin. */
export function binsOf(
  feature: Feature,
  rows: Int32Array,
  ranges: BinCount,
  mostLevels: number,
  scratch?: Float64Array,
): Bins {
  const values = gather(feature.values, rows, scratch);
  return isCategory(feature) ? binLevels(values, mostLevels) : binNumbers(values, ranges);
}

function binNumbers(values: Float64Array, ranges: BinCount): Bins {
  const { mean, deviation } = momentsOf(values, values.find(Number.isFinite) ?? 0);
  return binBetween(values, edgesOf(mean, deviation, ranges));
}

export function edgesOf(mean: number, deviation: number, ranges: BinCount): number[] {
  return EDGES[ranges].map((edge) => mean + edge * deviation);
}

/** By up to three ascending edges. */
export function binBetween(values: Float64Array, edges: number[]): Bins {
  const [first, second = Infinity, third = Infinity] = edges;
  const missing = edges.length + 1;
  const codes = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    codes[i] = +(value > first) + +(value > second) + +(value > third) + missing * +Number.isNaN(value);
  }
  return { codes, count: missing + 1 };
}

function binLevels(values: Float64Array, mostLevels: number): Bins {
  const binOf = new Map<number, number>();
  const codes = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (!binOf.has(values[i])) binOf.set(values[i], binOf.size % mostLevels);
    codes[i] = binOf.get(values[i]) ?? 0;
  }
  return { codes, count: Math.min(binOf.size, mostLevels) };
}
