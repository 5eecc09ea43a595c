import { type Feature, isCategory, levelsOf, sortedRows } from "../../table/dataset.ts";
import { midpoint } from "../../tree/threshold.ts";
import type { Split } from "../../tree/tree.ts";
import { countKnown } from "../core/splits.ts";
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

/** The first `position` rows of an axis go left. At `known`, the cut asks only "is there a value?". */
export interface AxisCut {
  position: number;
  missingLeft: boolean;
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

export function missingCount({ rows, known }: NodeAxis): number {
  return rows.length - known;
}

export function rowsLeftOf(axis: NodeAxis, { position, missingLeft }: AxisCut): number {
  return position + (missingLeft ? missingCount(axis) : 0);
}

/** Where other rows of the same column would stand. A row is left of a cut if its place is below the position. */
export function placeOnAxis(axis: NodeAxis, positions: Int32Array, values: Float64Array): Int32Array {
  const thresholds = new Float64Array(positions.length).fill(Infinity);
  for (let cut = 0; positions[cut] < axis.known; cut++) {
    thresholds[cut] = midpoint(keyAt(axis, positions[cut] - 1), keyAt(axis, positions[cut]));
  }
  return kernels.placesAlong(thresholds, positions, axis.levels ? rankLevels(values, axis.levels) : values);
}

/** Cuts in the form that kernels take. */
export function listCuts(cuts: AxisCut[]): [positions: Int32Array, missingLeft: Uint8Array] {
  return [
    new Int32Array(cuts.map((cut) => cut.position)),
    new Uint8Array(cuts.map((cut) => Number(cut.missingLeft))),
  ];
}

export function splitAt(axis: NodeAxis, cut: AxisCut): Split {
  const { feature, known, levels } = axis;
  const column = feature.schema.name;
  if (cut.position === known) return { kind: "missing", column };

  const larger = 2 * rowsLeftOf(axis, cut) > axis.rows.length ? 0 : 1;
  const missing = missingCount(axis) > 0 ? Number(!cut.missingLeft) : larger;
  const [below, above] = [keyAt(axis, cut.position - 1), keyAt(axis, cut.position)];
  if (!levels) return { kind: "threshold", column, threshold: midpoint(below, above), missing };

  const groups = [levels.slice(0, above), levels.slice(above)].map((codes) =>
    codes.sort((a, b) => a - b).map((code) => levelsOf(feature)[code]),
  );
  return { kind: "category", column, groups, missing, unseen: larger };
}
