import type { Dataset, Feature } from "../table/dataset.ts";
import { tickOf } from "../table/values/clock.ts";
import { DAY_MS } from "../table/values/date.ts";
import { type FeatureLookup, featureLookup, termSum, visitNodes } from "./route.ts";
import { columnOf } from "./shape.ts";
import { clockCutBetween, dateCutBetween, numberCutBetween, shortestBetween } from "./threshold.ts";
import type { ObliqueSplit, Split, Term, ThresholdSplit, Tree } from "./tree.ts";

/** A stand-in for a missing value may move its sum by this share of the sum's range. */
const FILL_SLACK = 1e-3;

/**
 * Moves each cut to a short number in the middle of its empty stretch. That number is then the only one: it is saved,
 * routed by, printed and exported. No row of `data` changes sides.
 */
export function withShortCuts(tree: Tree, data: Dataset, isWanted = (_: Split): boolean => true): Tree {
  const lookup = featureLookup(data.features);
  const nodes = [...tree.nodes];
  visitNodes(tree, data.features, data.rows, (index, rows) => {
    const shorten = (split: Split): Split => {
      if (split.kind === "oblique") return shortPlane(tree, split, lookup, rows);
      return split.kind === "threshold" ? shortThreshold(split, lookup(split.column), rows) : split;
    };
    const { split, scores } = nodes[index];
    if (split && isWanted(split)) nodes[index] = { ...nodes[index], split: shorten(split) };
    if (!scores) return;
    const greedy = { ...scores.greedy, split: shorten(scores.greedy.split) };
    nodes[index] = { ...nodes[index], scores: { ...scores, greedy } };
  });
  return { ...tree, nodes };
}

export function shortThreshold(
  split: ThresholdSplit,
  { schema, values }: Feature,
  rows: Int32Array,
): ThresholdSplit {
  const { threshold } = split;
  let low = -Infinity;
  let high = Infinity;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    // Which side a row is on cannot be predicted, but "no nearer than the nearest yet" nearly always holds.
    if (!(+(value > low) & +(value < high))) continue;
    if (value <= threshold) low = value;
    else high = value;
  }
  if (schema.clock)
    return { ...split, threshold: clockCutBetween(low, high, threshold, tickOf(schema.clock)) };
  const cutBetween = schema.type === "date" ? dateCutBetween : numberCutBetween;
  return { ...split, threshold: cutBetween(low, high, threshold) };
}

/** The stand-ins for missing values are printed too, so they are shortened where the rows allow. */
function shortPlane(tree: Tree, split: ObliqueSplit, lookup: FeatureLookup, rows: Int32Array): ObliqueSplit {
  const sums = Float64Array.from(rows, termSum(split.terms, lookup));
  const range =
    sums.reduce((a, b) => Math.max(a, b), -Infinity) - sums.reduce((a, b) => Math.min(a, b), Infinity);
  const shortFill = ({ column, weight, fill }: Term): number => {
    if (columnOf(tree, column).type === "date") return Math.round(fill / DAY_MS) * DAY_MS;
    const slack = (FILL_SLACK * range) / Math.abs(weight);
    return shortestBetween(fill - slack, fill + slack, fill);
  };
  for (const terms of [split.terms.map((term) => ({ ...term, fill: shortFill(term) })), split.terms]) {
    const sum = termSum(terms, lookup);
    let [low, high] = [-Infinity, Infinity];
    for (let i = 0; i < rows.length; i++) {
      if (sums[i] <= split.threshold) low = Math.max(low, sum(rows[i]));
      else high = Math.min(high, sum(rows[i]));
    }
    const threshold = numberCutBetween(low, high, split.threshold);
    if (low <= threshold && threshold < high) return { ...split, terms, threshold };
  }
  return split;
}
