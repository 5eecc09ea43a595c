import { randomIndex, seededRandom } from "../../src/core/random.ts";
import { allRows, type Feature, type NumberTarget } from "../../src/table/dataset.ts";
import { subset } from "../../src/table/subset.ts";
import { type NamedTable, seedOf } from "./tables.ts";

/** With fewer distinct values, a column of numbers is often a code for categories. */
const FEWEST_VALUES = 20;

/**
 * Predicts one numeric column from the others and the class, on the rows that have it. The name alone decides
 * which column. Undefined if none is fit to be a target.
 */
export function toRegression({ name, data }: NamedTable): NamedTable<NumberTarget> | undefined {
  const candidates = data.features.filter(isQuantity);
  if (candidates.length === 0) return undefined;
  const chosen = candidates[randomIndex(seededRandom(seedOf(name)), candidates.length)];
  const { schema, classes, labels } = data.target;
  const classColumn: Feature = {
    schema: { name: schema.name, type: "category", levels: classes },
    values: Float64Array.from(labels),
  };
  const features = [...data.features.filter((feature) => feature !== chosen), classColumn];
  const target: NumberTarget = { task: "regression", ...chosen };
  const known = allRows(data.rows).filter((row) => Number.isFinite(chosen.values[row]));
  return { name, data: subset({ ...data, features, target }, known) };
}

function isQuantity({ schema, values }: Feature): boolean {
  return schema.type === "number" && new Set(values.filter(Number.isFinite)).size >= FEWEST_VALUES;
}
