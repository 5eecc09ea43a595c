import { sum } from "../../../core/sum.ts";
import {
  allRows,
  type ClassTarget,
  type Dataset,
  type Feature,
  isCategory,
  levelsOf,
  type NumberTarget,
} from "../../dataset.ts";
import { argsort } from "../../orders.ts";
import { effectiveRows } from "../../weights.ts";
import { TIME_NAME, wordsOf } from "../left-out.ts";
import { tally } from "./outcomes.ts";

/** `doubtful` names the class almost without fail, but so may a simple rule or a very good predictor. */
export type Leak = "renamed" | "filled" | "doubtful";

/** Fewer than these can match the target by luck, or because the table is a toy. */
const FEWEST = { rows: 20, misguessed: 5, steps: 30, amounts: 10 };
const STEM_LENGTH = 5;
/** What people write in a cell that does not apply. */
const PLACEHOLDER = /^(none|not applicable|n\/?a|-+)$/i;

/** Gives a test of whether a feature of `data` tells the target all by itself, and how. */
export function leakTest({ rows, target }: Dataset): (feature: Feature) => Leak | undefined {
  if (rows < FEWEST.rows) return () => undefined;
  if (target.task === "regression") {
    const order = argsort(target.values);
    return (feature) => (followsTarget(feature, target, order) ? "renamed" : undefined);
  }
  // Either every row may be given away, or the rows that carry nearly all of the weight.
  const targets = target.weights ? [{ ...target, weights: undefined }, target] : [target];
  const classSizes = tally(target.labels);
  return (feature) =>
    isFilledForOneClass(feature, target, classSizes)
      ? "filled"
      : targets.map((each) => restatesClass(feature, each)).find(Boolean);
}

/** Only rows of one class have a value, or else all the rows but those of one large class have. */
function isFilledForOneClass(
  feature: Feature,
  { labels }: ClassTarget,
  classSizes: Map<number, number>,
): boolean {
  const { values } = feature;
  const isOneClass = (chosen: Int32Array, fewestOf: (classSize: number) => number): boolean =>
    [...tally(chosen)].some(([label, count]) => {
      const size = classSizes.get(label) as number;
      const share = size / labels.length;
      const isByLuck = share ** count > 1e-6;
      return (
        count >= fewestOf(size) && chosen.length - count <= (chosen.length * (1 - share)) / 50 && !isByLuck
      );
    });
  if (values.includes(Number.NaN)) {
    const filled = labels.filter((_, row) => !Number.isNaN(values[row]));
    const missing = labels.filter((_, row) => Number.isNaN(values[row]));
    if (isOneClass(filled, (size) => size / 4)) return true;
    if (isOneClass(missing, (size) => Math.max(0.98 * size, labels.length / 4))) return true;
  }
  // A 0 or a "none" may be a value like any other, so it must mark a class exactly, among many other values.
  const blank = isCategory(feature) ? levelsOf(feature).findIndex((level) => PLACEHOLDER.test(level)) : 0;
  const blankClass = labels[values.indexOf(blank)];
  return (
    classSizes.size === 2 &&
    blankClass !== undefined &&
    values.every((value, row) => (value === blank) === (labels[row] === blankClass)) &&
    new Set(values).size > (isCategory(feature) ? 2 : FEWEST.amounts) &&
    Math.min(...classSizes.values()) >= FEWEST.amounts
  );
}

/** Each of its few values names a class. It is the target renamed if each class also has one value. */
function restatesClass(feature: Feature, target: ClassTarget): Leak | undefined {
  const { schema, values } = feature;
  const { labels, classes, weights } = target;
  const mostValues = Math.min(values.length / 5, 4 * classes.length);
  const byValue = new Map<number, Float64Array>();
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    if (!byValue.has(values[row])) byValue.set(values[row], new Float64Array(classes.length));
    if (byValue.size > mostValues) return undefined;
    (byValue.get(values[row]) as Float64Array)[labels[row]] += weights?.[row] ?? 1;
  }
  const counts = [...byValue.values()];
  const byClass = classes.map((_, label) => counts.map((each) => each[label]));
  const classTotals = byClass.map(sum);
  const total = sum(classTotals);
  const errorOf = (lists: Iterable<number>[]) => 1 - sum(lists.map((list) => Math.max(...list))) / total;
  const [error, byGuessing] = [errorOf(counts), errorOf([classTotals])];
  if (!(error <= byGuessing / 20)) return undefined;
  const filled = allRows(values.length).filter((row) => !Number.isNaN(values[row]));
  // A few heavy rows can match any column by luck.
  const misguessed = Math.round(byGuessing * effectiveRows(target, filled));
  if (misguessed < FEWEST.misguessed || filled.length < values.length / 2) return undefined;
  const isOneToOne = Math.max(error, errorOf(byClass)) <= byGuessing / 100;
  // As "churn_status" is beside "churned".
  const stem = wordsOf(target.schema.name).slice(0, STEM_LENGTH);
  const isNamedAlike = stem.length === STEM_LENGTH && wordsOf(schema.name).includes(stem);
  if (isOneToOne || isNamedAlike) return "renamed";
  // A number with more values than there are classes is a plain threshold.
  return isCategory(feature) || byValue.size <= classes.length ? "doubtful" : undefined;
}

/** It ranks the rows just as the target does, like the same price in another currency or as a logarithm. */
function followsTarget(feature: Feature, target: NumberTarget, order: Int32Array): boolean {
  const { schema, values } = feature;
  // A quantity may well rise at every step of time.
  if (schema.type !== "number" || TIME_NAME.test(wordsOf(schema.name))) return false;
  const known = order.filter((row) => !Number.isNaN(values[row]));
  // Even steps are those of a series, or of a grid that somebody chose.
  const step = values[known[1]] - values[known[0]];
  if (known.every((row, at) => Math.abs((values[row] - values[known[0]]) / step - at) < 0.01)) return false;
  const steps = { rises: 0, falls: 0, overlaps: 0 };
  // Rows with equal targets come in the file's order, which says nothing, so each such run is taken as one range.
  let before: { least: number; most: number } | undefined;
  for (let at = 0; at < known.length; ) {
    const outcome = target.values[known[at]];
    let [least, most] = [Infinity, -Infinity];
    for (; at < known.length && target.values[known[at]] === outcome; at++) {
      least = Math.min(least, values[known[at]]);
      most = Math.max(most, values[known[at]]);
    }
    if (before) {
      const [isAbove, isBelow] = [least >= before.most, most <= before.least];
      if (!isAbove && !isBelow) steps.overlaps++;
      else if (!isBelow) steps.rises++;
      else if (!isAbove) steps.falls++;
    }
    if (steps.overlaps + Math.min(steps.rises, steps.falls) > known.length / 50) return false;
    before = { least, most };
  }
  const { rises, falls, overlaps } = steps;
  return Math.max(rises, falls) >= Math.max(FEWEST.steps, 50 * (overlaps + Math.min(rises, falls)));
}
