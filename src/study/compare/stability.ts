import { groups } from "d3-array";
import { quoted } from "../../table/wording.ts";
import { formatSpread } from "../../tree/amounts.ts";
import { describeBranches } from "../../tree/describe.ts";
import { countOf, formatShare, formatValue } from "../../tree/format.ts";
import { columnOf } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import { type ColumnSplit, questionsOf, type Sketch } from "./sketch.ts";
import type { Standing } from "./standings.ts";

/**
 * How a learner's tree varies with its rows. The refits are those of the cross-validation, so they cost nothing more,
 * keep to its times, groups, goal and limits, and hold no row twice for a learner's own validation to be fooled by.
 */
export interface Stability {
  /** The one that was grown on the training rows. */
  tree: Tree;
  refits: number;
  /** The refits whose root asks about what the tree's does. */
  sameRoot: number;
  /** How often two refits differ on a row that neither learned from. NaN if there is no such row. */
  changeRate: number;
  /** How far a predicted number must move to count as a change. */
  tolerance: number;
  /** Those that the tree or any refit uses: roots first, and then the most used. */
  columns: ColumnStability[];
}

export interface ColumnStability {
  column: string;
  /** Counts of refits. */
  asRoot: number;
  used: number;
  /** Its splits in the tree, if that uses it, and in each refit that splits on it. */
  own?: ColumnSplit[];
  splits: ColumnSplit[][];
}

/** bench/verdict/README.md says how often these fire. */
const LEAST_SAME_ROOT = 0.7;
const MOST_CHANGE = 1 / 3;
/** With less change than this, other roots only ask the same things in another order or through a stand-in. */
const SLIGHT_CHANGE = 0.05;

/** From the folds so far. The baseline and ensembles have none. */
export function stabilityOf({ trial, folds }: Standing): Stability | undefined {
  const sketches = folds.flatMap(({ sketch }) => sketch ?? []);
  if (!trial || "trees" in trial.tree || sketches.length === 0) return undefined;
  const own = questionsOf(trial.tree);
  const count = (isSo: (sketch: Sketch) => boolean): number => sketches.filter(isSo).length;
  const names = new Set([own, ...sketches].flatMap(({ splits }) => [...splits.keys()]));
  const columns = [...names].map((column) => ({
    column,
    asRoot: count(({ root }) => root.has(column)),
    used: count(({ splits }) => splits.has(column)),
    own: own.splits.get(column),
    splits: sketches.map(({ splits }) => splits.get(column) ?? []).filter(({ length }) => length > 0),
  }));
  const isOwnRoot = ({ column }: ColumnStability): number => Number(own.root.has(column));
  return {
    tree: trial.tree,
    refits: sketches.length,
    sameRoot: count(({ root }) => isLike(root, own.root)),
    changeRate: changeRate(sketches),
    tolerance: sketches[0].tolerance,
    columns: columns.sort((a, b) => isOwnRoot(b) - isOwnRoot(a) || b.asRoot - a.asRoot || b.used - a.used),
  };
}

/** Two hyperplanes seldom have just the same columns, so half of them is enough. */
function isLike(root: Set<string>, own: Set<string>): boolean {
  if (own.size === 0) return root.size === 0;
  return 2 * [...own].filter((column) => root.has(column)).length >= own.size;
}

function changeRate(sketches: Sketch[]): number {
  const [{ predictions, weights, tolerance }] = sketches;
  let [pairs, changes] = [0, 0];
  for (const row of predictions.keys()) {
    const answers = sketches.map(({ predictions }) => predictions[row]).filter((one) => !Number.isNaN(one));
    const weight = weights?.[row] ?? 1;
    for (const [place, answer] of answers.entries()) {
      pairs += weight * place;
      for (let other = 0; other < place; other++)
        changes += weight * Number(Math.abs(answer - answers[other]) > tolerance);
    }
  }
  return changes / pairs;
}

export function isShaky({ refits, sameRoot, changeRate }: Stability): boolean {
  if (changeRate < SLIGHT_CHANGE) return false;
  return sameRoot / refits < LEAST_SAME_ROOT || changeRate > MOST_CHANGE;
}

/** 'its root is "age" in 12 of 25 refits, and 9% of predictions change between refits' */
export function describeStability({ tree, refits, sameRoot, changeRate, tolerance }: Stability): string {
  const { split } = tree.nodes[0];
  const count = `${sameRoot} of ${countOf(refits, "refit")}`;
  const root = !split
    ? `it is a lone leaf in ${count}`
    : split.kind === "oblique"
      ? `its root weighs much the same columns in ${count}`
      : `its root is ${quoted(split.column)} in ${count}`;
  if (Number.isNaN(changeRate)) return root;
  const by = tolerance > 0 ? ` by over ${formatSpread(tree, tolerance)}` : "";
  return `${root}, and ${formatShare(changeRate)} of predictions change${by} between refits`;
}

/** The share of the thresholds that a range leaves out at each end. */
const TAIL = 0.1;
const MOST_LEVELS = 3;

export function thresholdsOf(splits: ColumnSplit[]): number[] {
  return splits.flatMap((split) => (split.kind === "threshold" ? split.threshold : []));
}

/** Where some splits of one column fall: the range of most of their thresholds, or their commonest grouping. */
export function describeCuts(tree: Tree, splits: ColumnSplit[]): string {
  if (splits.length === 0) return "";
  const thresholds = thresholdsOf(splits).sort((a, b) => a - b);
  if (2 * thresholds.length > splits.length) {
    const tail = Math.floor(TAIL * thresholds.length);
    const ends = new Set([thresholds[tail], thresholds[thresholds.length - 1 - tail]]);
    return [...ends].map((end) => formatValue(end, columnOf(tree, splits[0].column))).join(" to ");
  }
  const others = splits.filter(({ kind }) => kind !== "threshold");
  const [[, alike]] = groups(others, (split) => sidesOf(tree, split).join("\n")).sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const grouping = sidesOf(tree, alike[0], MOST_LEVELS).join(" | ");
  return alike.length === splits.length
    ? grouping
    : `${formatShare(alike.length / splits.length)}: ${grouping}`;
}

/** The shortest first, whichever a learner happened to put first. */
function sidesOf(tree: Tree, split: ColumnSplit, limit?: number): string[] {
  return describeBranches(tree, split, limit)
    .sort()
    .sort((a, b) => a.length - b.length);
}
