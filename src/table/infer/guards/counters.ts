import type { Feature, Target } from "../../dataset.ts";
import { sortedRows } from "../../subset.ts";
import { IDENTIFIER_NAME, QUANTITY_NAME, SYMBOL_NAME, wordsOf } from "../left-out.ts";
import { UNIT_NAME } from "./groups.ts";
import { chanceOfMatch, outcomesOf } from "./outcomes.ts";

/** A measurement with this many neighbours one apart would all but surely have some equal ones too. */
const FEWEST_STEPS = 8;
const GLANCED_ROWS = 100;

/** Whole numbers that lie close together and yet hardly repeat, as only numbers that are handed out in turn do. */
export function isRunningNumber(feature: Feature): boolean {
  const { schema, values } = feature;
  const words = wordsOf(schema.name);
  const isNamed = IDENTIFIER_NAME.test(words) || UNIT_NAME.test(words);
  if (schema.type !== "number" || schema.clock || (!isNamed && QUANTITY_NAME.test(words))) return false;
  // Most columns fail on a few rows, and need no sort: they have fractions, ties, or too small a range not to.
  const stride = Math.ceil(values.length / GLANCED_ROWS);
  const some = Array.from({ length: values.length / stride }, (_, at) => values[at * stride]).filter(
    (value) => !Number.isNaN(value),
  );
  if (!some.every(Number.isInteger) || new Set(some).size < 0.9 * some.length) return false;
  if (Math.max(...some) - Math.min(...some) < (some.length * stride) / 2) return false;

  const order = sortedRows(feature);
  let [ties, units, gaps, stepsBack] = [0, 0, 0, 0];
  for (let at = 1; at < order.length && !Number.isNaN(values[order[at]]) && ties <= order.length / 20; at++) {
    const step = values[order[at]] - values[order[at - 1]];
    if (step === 0) ties++;
    else if (step === 1) units++;
    else gaps++;
    if (order[at] < order[at - 1]) stepsBack++;
  }
  if (units < FEWEST_STEPS || ties > units / 20) return false;
  // A range without gaps may be the grid of an experiment, and so may a shuffled "x".
  return isNamed || (gaps > 0 && (stepsBack <= values.length / 20 || !SYMBOL_NAME.test(words)));
}

/** Along the feature the outcome hardly ever changes. Under a trend it would, again and again. */
export function runsClassByClass(feature: Feature, target: Target): boolean {
  const outcomes = outcomesOf(target);
  const order = sortedRows(feature).filter((row) => !Number.isNaN(feature.values[row]));
  const changes = order.filter((row, at) => at > 0 && outcomes[row] !== outcomes[order[at - 1]]).length;
  const byChance = order.length * (1 - chanceOfMatch(outcomes));
  return byChance > 0 && changes <= byChance / 5;
}
