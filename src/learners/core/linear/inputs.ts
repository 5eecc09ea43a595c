import { type Feature, isCategory, levelsOf } from "../../../table/dataset.ts";
import { sortedRows } from "../../../table/subset.ts";
import { momentsOf, type Scale } from "./scale.ts";

/** A category gives an input to this many of its commonest levels, after the very commonest, which is the baseline. */
const MOST_LEVELS = 32;

/** One input of a linear model: (value - centre) / spread, where a level's value is 1 or 0. */
export interface Input extends Scale {
  level?: number;
}

/** A column's inputs, and where they start among all of them. */
export interface ColumnInputs {
  feature: Feature;
  first: number;
  inputs: Input[];
}

/**
 * Numbers are centred on their median and categories on their commonest level: that fills in the missing
 * values, and turns the commonest values into zeros that need no work. A constant column has no inputs.
 */
export function inputsOf(feature: Feature): Input[] {
  return isCategory(feature) ? levelInputs(feature) : numberInputs(feature);
}

function numberInputs(feature: Feature): Input[] {
  const { values } = feature;
  const order = sortedRows(feature);
  const first = order.findIndex((row) => Number.isFinite(values[row]));
  const last = order.findLastIndex((row) => Number.isFinite(values[row]));
  if (first < 0) return [];
  const centre = values[order[(first + last) >> 1]];
  const spread = momentsOf(values, centre).deviation;
  return Number.isFinite(1 / spread) ? [{ centre, spread }] : [];
}

function levelInputs(feature: Feature): Input[] {
  const { values } = feature;
  const counts = new Int32Array(levelsOf(feature).length);
  for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) counts[values[row]]++;
  const commonestFirst = [...counts.keys()]
    .filter((level) => counts[level] > 0)
    .sort((a, b) => counts[b] - counts[a]);
  // Every level has the spread of an even split, so that a rare one does not come cheap.
  return commonestFirst.slice(1, 1 + MOST_LEVELS).map((level) => ({ level, centre: 0, spread: 0.5 }));
}
