import { groups } from "d3-array";
import { columnOf, describeBranches } from "../../tree/describe.ts";
import { formatShare, formatValue } from "../../tree/format.ts";
import type { Tree } from "../../tree/tree.ts";
import type { ColumnSplit } from "./sketch.ts";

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
