import { seededRandom } from "../../core/random.ts";
import { type ClassTarget, type Dataset, type Feature, isCategory, type NumberTarget } from "../dataset.ts";
import { argsort } from "../orders.ts";
import { someRows } from "../sample.ts";

const MOST_ROWS = 4000;
const MOST_CELLS = 400_000;
/** Fewer rows than these can match the target by luck, or because the table is a toy. */
const FEWEST_ROWS = { restated: 20, separated: 100 };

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

/** Its values, or just whether it has one, name the class. */
function restatesClass({ values }: Feature, { labels, classes }: ClassTarget): boolean {
  const mostGroups = Math.min(labels.length / 5, 4 * classes.length);
  const errorsBy = (groupOf: (row: number) => number) => {
    const groups = new Map<number, Int32Array>();
    for (let row = 0; row < labels.length; row++) {
      const counts = groups.get(groupOf(row)) ?? new Int32Array(classes.length);
      counts[labels[row]]++;
      if (groups.set(groupOf(row), counts).size > mostGroups) return Infinity;
    }
    return [...groups.values()].reduce((errors, counts) => errors - Math.max(...counts), labels.length);
  };
  const errors = Math.min(
    errorsBy((row) => values[row]),
    values.includes(Number.NaN) ? errorsBy((row) => Number(Number.isNaN(values[row]))) : Infinity,
  );
  if (errors > labels.length / 40) return false;
  const byGuessing = errorsBy(() => 0);
  return byGuessing >= 5 && errors <= byGuessing / 20;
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
