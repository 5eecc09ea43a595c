import { type Feature, isCategory, sortedRows } from "../../table/dataset.ts";
import { midpoint } from "../../tree/threshold.ts";
import { countKnown } from "../core/splitters/splits.ts";
import { kernels } from "./kernels/compiled.ts";
import { orderLevels } from "./level-order.ts";
import type { Outcomes } from "./outcomes.ts";

/** One column of a node, with its rows in such an order that every split on it is a position among them. */
export interface NodeAxis {
  feature: Feature;
  /** The node's rows by ascending key, then those with no value. */
  rows: Int32Array;
  /** How many of `rows` have a value. */
  known: number;
  /** By row of the node: its value, or the rank of its level. */
  keys: Float64Array;
  /** For a category, the codes of the levels present, by rank. */
  levels?: number[];
}

export function axisOf(feature: Feature, outcomes: Outcomes): NodeAxis {
  const { values } = feature;
  const levels = isCategory(feature) ? orderLevels(feature, outcomes) : undefined;
  const ranked = levels ? { ...feature, values: rankLevels(values, levels) } : feature;
  const rows = sortedRows(ranked);
  return { feature, rows, known: countKnown(values, rows), keys: ranked.values, levels };
}

export function keyAt({ rows, keys }: NodeAxis, place: number): number {
  return keys[rows[place]];
}

function rankLevels(codes: Float64Array, levels: number[]): Float64Array {
  const ranks = new Map(levels.map((code, rank) => [code, rank]));
  return codes.map((code) => ranks.get(code) ?? Number.NaN);
}

/** Where other rows of the same column would stand. A row is left of a cut if its place is below the position. */
export function placeOnAxis(axis: NodeAxis, positions: Int32Array, values: Float64Array): Int32Array {
  const thresholds = new Float64Array(positions.length).fill(Infinity);
  for (let cut = 0; positions[cut] < axis.known; cut++) {
    thresholds[cut] = midpoint(keyAt(axis, positions[cut] - 1), keyAt(axis, positions[cut]));
  }
  return kernels.placesAlong(thresholds, positions, axis.levels ? rankLevels(values, axis.levels) : values);
}
