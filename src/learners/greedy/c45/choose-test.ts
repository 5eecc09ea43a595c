import { type Feature, isCategory, levelsOf, sortedRows } from "../../../table/dataset.ts";
import { midpoint, shortestBetween } from "../../../tree/threshold.ts";
import { firstIndexWhere } from "../../core/bisect.ts";
import type { Offer } from "./gain.ts";
import { EPSILON, type Test } from "./node.ts";

/** The best gain ratio among the offers whose gain is at least about average. */
export function chooseTest(offers: Offer[], features: Feature[]): Test | undefined {
  const counted = features.every(hasManyLevels)
    ? offers
    : offers.filter(({ column }) => !hasManyLevels(features[column]));
  if (counted.length === 0) return undefined;
  const averageGain = counted.reduce((sum, { gain }) => sum + gain, 0) / counted.length;
  let best: Offer | undefined;
  for (const offer of offers) {
    if (offer.gain >= averageGain - 1e-3 && offer.ratio > (best?.ratio ?? 0) + EPSILON) best = offer;
  }
  return best && testOf(best, features);
}

export function testOf({ column, between, groups }: Offer, features: Feature[]): Test {
  return {
    column,
    threshold: between && valueBelowMiddle(features[column], ...between),
    groups: groups && inLevelOrder(groups),
  };
}

function inLevelOrder(groups: number[][]): number[][] {
  return groups.map((codes) => codes.toSorted((a, b) => a - b)).sort((a, b) => a[0] - b[0]);
}

/** Such a column gains a lot by naming rows, and would lift the average out of the others' reach. */
function hasManyLevels(feature: Feature): boolean {
  return isCategory(feature) && levelsOf(feature).length > 0.3 * feature.values.length - EPSILON;
}

/** A value with more digits than this is rounded up, short of the column's next one. */
const DIGITS_KEPT = 6;

/** C4.5's thresholds occur in the data: this is the column's largest value that does not pass the middle. */
function valueBelowMiddle(feature: Feature, low: number, high: number): number {
  const { values } = feature;
  const order = sortedRows(feature);
  const middle = midpoint(low, high);
  // A value that is the middle in decimal may lie just above it in binary.
  const limit = middle + Math.min(EPSILON, (high - low) / 8);
  const beyond = firstIndexWhere(
    order.length,
    (i) => !(values[order[i]] <= limit && values[order[i]] < high),
  );
  const value = values[order[beyond - 1]];
  if (!Number.isFinite(value)) return middle;
  return feature.schema.type === "date"
    ? value
    : shortestBetween(value, values[order[beyond]], value, DIGITS_KEPT);
}
