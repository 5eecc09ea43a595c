import { InputError } from "../core/input-error.ts";
import { sum } from "../core/sum.ts";
import { gather, type Target } from "./dataset.ts";
import { lookUp } from "./look-up.ts";
import { cellText } from "./summary.ts";
import type { Column } from "./table.ts";
import { isNumber, parseNumber } from "./values/number.ts";
import { quoted } from "./wording.ts";

/** Counts, weights and costs are multiplied together and added up, which must not overflow. */
export const LARGEST_FACTOR = 1e100;

type Weighted = Pick<Target, "weights">;

/** What some rows weigh together, which without weights is how many there are. */
export function totalWeight({ weights }: Weighted, rows: Int32Array): number {
  return weights ? sum(gather(weights, rows)) : rows.length;
}

/** Kish's effective sample size: so many rows of equal weight would give as sure a mean as these do. */
export function effectiveRows({ weights }: Weighted, rows: Int32Array): number {
  if (!weights || rows.length === 0) return rows.length;
  const largest = rows.reduce((most, row) => Math.max(most, weights[row]), 0);
  const ratios = gather(weights, rows).map((weight) => weight / largest);
  return sum(ratios) ** 2 / sum(ratios.map((ratio) => ratio ** 2));
}

/** The weights of some rows, scaled to a mean of 1. */
export function relativeWeights({ weights }: Weighted, rows: Int32Array): Float64Array {
  if (!weights) return new Float64Array(rows.length).fill(1);
  const mean = totalWeight({ weights }, rows) / rows.length;
  return gather(weights, rows).map((weight) => weight / mean);
}

/** A column's cells as weights, with NaN for any that is not a number. One stray word can make a column a category. */
export function weightsIn(column: Column): Float64Array {
  if ("values" in column) return column.type === "date" ? column.values.map(() => Number.NaN) : column.values;
  const needsComma = column.levels.some((level) => isNumber(level) && Number.isNaN(parseNumber(level, ".")));
  const numbers = column.levels.map((level) => parseNumber(level, needsComma ? "," : "."));
  return lookUp(numbers, column.codes);
}

/** The weights of some rows of a table. Throws an `InputError` that names the first row whose weight cannot be used. */
export function checkedWeights(column: Column, rows: Int32Array): Float64Array {
  const name = quoted(column.name);
  const weights = gather(weightsIn(column), rows);
  const bad = weights.findIndex((weight) => !(weight >= 0 && weight < Infinity));
  if (bad >= 0) {
    throw new InputError(
      `The weight of row ${rows[bad] + 1}, in ${name}, is ${faultOfWeight(column, rows[bad], weights[bad])}. A weight must be a number from 0 up, and 0 leaves the row out.`,
    );
  }
  const total = sum(weights);
  if (total > LARGEST_FACTOR || (total > 0 && total < 1 / LARGEST_FACTOR)) {
    throw new InputError(
      `The weights in ${name} are too ${total > 1 ? "large" : "small"}. Only their ratios matter, so scale them all alike.`,
    );
  }
  return weights;
}

export function faultOfWeight(column: Column, row: number, weight: number): string {
  if (weight < 0) return `negative (${weight})`;
  if (weight === Infinity) return "infinite";
  const text = cellText(column, row);
  if (text) return `not a number (${quoted(text)})`;
  // The reader keeps the spellings that it took for missing, but not which row had which.
  const [spelling, ...others] = column.gapSpellings ?? [];
  if (spelling === undefined) return "missing";
  return others.length === 0 ? `not a number (${quoted(spelling)})` : "missing or not a number";
}
