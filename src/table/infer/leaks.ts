import { seededRandom } from "../../core/random.ts";
import {
  allRows,
  type ClassTarget,
  type Dataset,
  type Feature,
  isCategory,
  type NumberTarget,
} from "../dataset.ts";
import { argsort } from "../orders.ts";
import { someRows } from "../sample.ts";
import { effectiveRows, relativeWeights } from "../weights.ts";

const MOST_ROWS = 4000;
const MOST_CELLS = 400_000;
/** Fewer rows than these can match the target by luck, or because the table is a toy. */
const FEWEST_ROWS = { restated: 20, separated: 100, misguessed: 5 };

/** The features that tell the target all by themselves, as a column filled in after the outcome does. */
export function findLeaks(all: Dataset): string[] {
  const rows = Math.max(200, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / all.features.length)));
  const { features, target } = all.rows > rows ? someRows(all, rows, seededRandom(0)) : all;
  if (all.rows < FEWEST_ROWS.restated) return [];
  const leaks = (feature: Feature) =>
    target.task === "regression"
      ? followsTarget(feature, target)
      : restatesClass(feature, target) || separatesClasses(feature, target);
  return features.filter(leaks).map(({ schema }) => schema.name);
}

/** Its values, or just whether it has one, name the class: of every row, or of nearly all the weight. */
function restatesClass({ values }: Feature, target: ClassTarget): boolean {
  const { labels, classes } = target;
  const rows = allRows(labels.length);
  const mostGroups = Math.min(rows.length / 5, 4 * classes.length);
  const errorsBy = (groupOf: (row: number) => number, weights?: Float64Array) => {
    const groups = new Map<number, Float64Array>();
    for (const row of rows) {
      const counts = groups.get(groupOf(row)) ?? new Float64Array(classes.length);
      counts[labels[row]] += weights?.[row] ?? 1;
      if (groups.set(groupOf(row), counts).size > mostGroups) return Infinity;
    }
    return [...groups.values()].reduce((errors, counts) => errors - Math.max(...counts), rows.length);
  };
  const fewestErrors = (weights?: Float64Array) =>
    Math.min(
      errorsBy((row) => values[row], weights),
      values.includes(Number.NaN) ? errorsBy((row) => Number(Number.isNaN(values[row])), weights) : Infinity,
    );
  const weights = target.weights && relativeWeights(target, rows);
  if (weights && fewestErrors() === 0 && errorsBy(() => 0) >= FEWEST_ROWS.misguessed) return true;
  const errors = fewestErrors(weights);
  if (errors > rows.length / 40) return false;
  const byGuessing = errorsBy(() => 0, weights);
  // A few heavy rows can match any column by luck.
  const misguessed = byGuessing * (effectiveRows(target, rows) / rows.length);
  return misguessed >= FEWEST_ROWS.misguessed && errors <= byGuessing / 20;
}

/** Sorted by it, each class lies in one unbroken run: the target was probably made from it. */
function separatesClasses(feature: Feature, { labels }: ClassTarget): boolean {
  const { values } = feature;
  if (isCategory(feature) || labels.length < FEWEST_ROWS.separated || values.includes(Number.NaN))
    return false;
  const order = argsort(values);
  const seen = new Set([labels[order[0]]]);
  for (let at = 1; at < order.length; at++) {
    const [row, before] = [order[at], order[at - 1]];
    if (labels[row] === labels[before]) continue;
    if (seen.has(labels[row]) || values[row] === values[before]) return false;
    seen.add(labels[row]);
  }
  // A handful of rows can lie at one end by chance.
  return labels.filter((label) => label !== labels[order[order.length >> 1]]).length >= 10;
}

/** It ranks the rows as the target does, like the same price in another currency or as a logarithm. */
function followsTarget(feature: Feature, target: NumberTarget): boolean {
  if (isCategory(feature)) return false;
  const order = argsort(target.values).filter((row) => !Number.isNaN(feature.values[row]));
  let steps = 0;
  let rises = 0;
  for (let at = 1; at < order.length; at++) {
    const [row, before] = [order[at], order[at - 1]];
    if (target.values[row] === target.values[before]) continue;
    steps++;
    rises += Math.sign(feature.values[row] - feature.values[before]) || 0;
  }
  return steps >= FEWEST_ROWS.restated - 1 && Math.abs(rises) >= 0.95 * steps;
}
