import { type Feature, sortedRows, type Target } from "../../dataset.ts";
import { IDENTIFIER_NAME, QUANTITY_NAME, SYMBOL_NAME, wordsOf } from "../left-out.ts";
import { UNIT_NAME } from "./groups.ts";
import { chanceOfMatch, outcomesOf } from "./outcomes.ts";

/** A measurement with this many neighbours one apart would all but surely have some equal ones too. */
const FEWEST_STEPS = 8;
const GLANCE = 200;

/** Whole numbers that lie close together and yet hardly repeat, as only numbers that are handed out in turn do. */
export function isRunningNumber(feature: Feature): boolean {
  const { schema, values } = feature;
  const words = wordsOf(schema.name);
  const isNamed = IDENTIFIER_NAME.test(words) || UNIT_NAME.test(words);
  if (schema.type !== "number" || schema.clock || (!isNamed && QUANTITY_NAME.test(words))) return false;
  // Most columns fail on their first rows, and need no sort.
  const first = values.subarray(0, GLANCE).filter((value) => !Number.isNaN(value));
  if (!first.every(Number.isInteger) || new Set(first).size < 0.9 * first.length) return false;

  const order = sortedRows(feature);
  const steps = { none: 0, one: 0, gap: 0, backInFile: 0 };
  for (let at = 1; at < order.length && !Number.isNaN(values[order[at]]); at++) {
    const step = values[order[at]] - values[order[at - 1]];
    steps[step === 0 ? "none" : step === 1 ? "one" : "gap"]++;
    if (order[at] < order[at - 1]) steps.backInFile++;
  }
  if (steps.one < FEWEST_STEPS || steps.none > steps.one / 20) return false;
  // A range without gaps may be the grid of an experiment, and so may a shuffled "x".
  return isNamed || (steps.gap > 0 && (steps.backInFile <= values.length / 20 || !SYMBOL_NAME.test(words)));
}

/** Along the feature the outcome hardly ever changes. Under a trend it would, again and again. */
export function runsClassByClass(feature: Feature, target: Target): boolean {
  const outcomes = outcomesOf(target);
  const order = sortedRows(feature).filter((row) => !Number.isNaN(feature.values[row]));
  const changes = order.filter((row, at) => at > 0 && outcomes[row] !== outcomes[order[at - 1]]).length;
  const byChance = order.length * (1 - chanceOfMatch(outcomes));
  return byChance > 0 && changes <= byChance / 5;
}
