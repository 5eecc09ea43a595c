// Information gain and gain ratio over weighted rows (Quinlan 1993), with the cost of naming a cut (1996).
import {
  type ClassTarget,
  type Dataset,
  type Feature,
  isCategory,
  levelsOf,
} from "../../../table/dataset.ts";
import { sortedRows } from "../../../table/subset.ts";
import { midpoint, shortestBetween } from "../../../tree/threshold.ts";
import type { Split } from "../../../tree/tree.ts";
import { firstIndexWhere } from "../../core/bisect.ts";
import type { Criterion } from "../../core/criteria/criterion.ts";
import { xLogX } from "../../core/criteria/entropy.ts";
import { type Level, sumLevels } from "../../core/splitters/best-subset.ts";
import type { NodeSearch } from "../../core/splitters/search.ts";
import { canCut, categorySplit, countKnown, UNDECIDED } from "../../core/splitters/splits.ts";
import { type Group, groupOf } from "./grouping.ts";
import { EPSILON } from "./options.ts";

/** A value with more digits than this is rounded up, short of the column's next one. */
const DIGITS_KEPT = 6;
/** Where so many rows in a row have one value, those between the ends are not read. */
const STRETCH = 32;

/** The choices in which C4.5 and C5.0 differ while they score a column. */
export interface Scoring {
  /** A split needs two branches with this many rows. */
  minBranch: number;
  /** Values this close are not cut between, unless the column has no other cut. */
  spacing: number;
  /** The bits that it takes to name one of so many cuts, given how many gaps as wide the values span. */
  cutBits(choices: number, gaps: number): number;
  /** Ways for levels to share up to `most` branches. Without it, each level has its own. */
  groupings?(levels: Group[], most: number, feature: Feature): Iterable<Group[]>;
  /** The bits that it takes to name a grouping. */
  groupingBits(levels: number, groups: number): number;
}

/** The best that one column can do at one node. */
export interface ColumnGain {
  feature: Feature;
  gain: number;
  ratio: number;
  /** For a number, the values on either side of the cut. */
  between?: [low: number, high: number];
  /** For a category, the codes that each branch takes. */
  groups?: number[][];
}

/** One for each column that can split the node. Only the rows that have a value in it are divided. */
export async function findCandidates(
  node: NodeSearch,
  { features, target }: Dataset<ClassTarget>,
  scoring: Scoring,
): Promise<ColumnGain[]> {
  const { criterion } = node;
  const whole = criterion.total;
  const candidates: ColumnGain[] = [];
  await node.eachColumn((column) => {
    const feature = features[column];
    const { values } = feature;
    const order = node.sorted(column);
    const size = countKnown(values, order);
    if (size === 0 || values[order[0]] === values[order[size - 1]]) return;
    const known = size < order.length ? order.subarray(0, size) : order;
    criterion.focus(known === order ? whole : criterion.sum(order, 0, size));
    const best = isCategory(feature)
      ? bestGrouping(node, feature, sumLevels(node, feature, known), scoring)
      : bestCut(node, feature, known, target.classes.length, scoring);
    if (best) candidates.push(best);
  });
  return candidates;
}

/** Gain is spread over all the node's rows, and missing values count as one more branch. Bits go by the node's unit. */
function rate(
  { stats, criterion }: NodeSearch,
  bitsSaved: number,
  namingBits: number,
  branchWeights: number[],
): { gain: number; ratio: number } {
  const missingBits = xLogX(stats.weight - criterion.total.weight);
  const splitBits = branchWeights.reduce(
    (bits, weight) => bits - xLogX(weight),
    xLogX(stats.weight) - missingBits,
  );
  const net = bitsSaved / stats.unit - namingBits;
  const saved = net < EPSILON ? 0 : net;
  return { gain: saved / stats.weight, ratio: splitBits < EPSILON * stats.unit ? 0 : saved / splitBits };
}

/** The grouping with the best ratio, and of equal ones the coarsest. */
function bestGrouping(
  node: NodeSearch,
  feature: Feature,
  levels: Level[],
  scoring: Scoring,
): ColumnGain | undefined {
  const { criterion } = node;
  const bitsBefore = -criterion.scoreOf(criterion.total);
  if (!scoring.groupings) {
    if (levels.filter(({ rows }) => rows > scoring.minBranch - EPSILON).length < 2) return undefined;
    const bitsSaved = levels.reduce((saved, level) => saved + criterion.scoreOf(level), bitsBefore);
    const weights = levels.map(({ weight }) => weight);
    return { feature, ...rate(node, bitsSaved, 0, weights), groups: levels.map(({ code }) => [code]) };
  }
  let best: ColumnGain | undefined;
  for (const groups of scoring.groupings(asGroups(levels, criterion), node.mostChildren, feature)) {
    const naming = scoring.groupingBits(levels.length, groups.length);
    const bitsSaved = groups.reduce((saved, { bits }) => saved - bits, bitsBefore);
    const weights = groups.map(({ weight }) => weight);
    const { gain, ratio } = rate(node, bitsSaved, naming, weights);
    if (!best || ratio >= best.ratio)
      best = { feature, gain, ratio, groups: groups.map(({ codes }) => codes) };
  }
  return best && { ...best, groups: inLevelOrder(best.groups ?? []) };
}

function asGroups(levels: Level[], criterion: Criterion): Group[] {
  const classes = criterion.total.slots.toSorted((a, b) => a - b);
  return levels.map((level) => {
    criterion.reset();
    criterion.move(level);
    const weights = classes.map((label) => criterion.left[label]);
    return groupOf([level.code], level.rows, weights);
  });
}

function bestCut(
  node: NodeSearch,
  feature: Feature,
  order: Int32Array,
  classCount: number,
  scoring: Scoring,
): ColumnGain | undefined {
  const { criterion, constraints, stats } = node;
  const { total, fractions } = criterion;
  const { values } = feature;
  const tenthOfClass = Math.min((0.1 * total.rows) / classCount, 25);
  const leastSide = Math.max(scoring.minBranch, tenthOfClass, constraints.minLeaf) - EPSILON;
  let first = 0;
  let last = order.length;
  for (let rows = 0; rows <= leastSide && first < order.length; first++)
    rows += fractions?.[order[first]] ?? 1;
  for (let rows = 0; rows <= leastSide && last > 0; last--) rows += fractions?.[order[last - 1]] ?? 1;

  // J48 gives up after the first try, which blinds it to any column in tiny units.
  for (const spacing of [scoring.spacing, 0]) {
    const choices = countCuts(values, order, first, last, spacing);
    if (choices === 0) continue;
    const unsplit = criterion.scoreOf(total);
    const best = { position: 0, score: unsplit, leftWeight: 0 };
    criterion.reset();
    criterion.sweep({
      order,
      values,
      first,
      last,
      spacing,
      margin: EPSILON * stats.weight * stats.unit,
      best,
    });
    const { position, score, leftWeight } = best;
    if (position === 0) break;
    const [least, low, high, most] = [0, position - 1, position, order.length - 1].map(
      (at) => values[order[at]],
    );
    const naming = scoring.cutBits(choices, (most - least) / (high - low));
    const { gain, ratio } = rate(node, score - unsplit, naming, [leftWeight, total.weight - leftWeight]);
    return gain > EPSILON ? { feature, gain, ratio, between: [low, high] } : undefined;
  }
  return undefined;
}

/** How many of the positions from `first` to `last` lie between values that differ by more than `spacing`. */
function countCuts(
  values: Float64Array,
  order: Int32Array,
  first: number,
  last: number,
  spacing: number,
): number {
  let cuts = 0;
  for (let start = first - 1; start < last; start += STRETCH) {
    const end = Math.min(start + STRETCH, last);
    let before = values[order[start]];
    if (before === values[order[end]]) continue;
    for (let i = start + 1; i <= end; i++) {
      const value = values[order[i]];
      cuts += +canCut(before + spacing, value);
      before = value;
    }
  }
  return cuts;
}

export function inLevelOrder(groups: number[][]): number[][] {
  return groups.map((codes) => codes.toSorted((a, b) => a - b)).sort((a, b) => a[0] - b[0]);
}

/** The codes of the levels that the node lacks. Rows may yet bring them, once the split is raised. */
export function absentLevels({ feature, groups = [] }: ColumnGain): number[] {
  const present = new Set(groups.flat());
  return [...levelsOf(feature).keys()].filter((code) => !present.has(code));
}

export function splitOf({ feature, between, groups = [] }: ColumnGain): Split {
  if (!between) return categorySplit(feature, groups, UNDECIDED);
  const threshold = valueBelowMiddle(feature, ...between);
  return { kind: "threshold", column: feature.schema.name, threshold, missing: UNDECIDED };
}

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
