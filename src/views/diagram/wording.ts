import type { SplitEvidence } from "../../study/inspect/summaries/evidence.ts";
import { formatAmount } from "../../tree/amounts.ts";
import {
  describeAction,
  describeBranches,
  describeLevels,
  describePrediction,
  describeRate,
  describeRows,
  describeRun,
  describeSubject,
  describeSupport,
  markedBranch,
} from "../../tree/describe.ts";
import { countOf, formatCount } from "../../tree/format.ts";
import { classToCatch } from "../../tree/rates.ts";
import type { Split, Tree } from "../../tree/tree.ts";
import type { Item } from "./outline.ts";

/** The levels named in a tooltip or to a screen reader. */
const MOST_SPOKEN = 12;
/** The levels named on an edge that has no room for them all. */
const MOST_NAMED = 5;

/** A box's heading. */
export function titleOf(tree: Tree, { kind, content, branches }: Item): string {
  const { split, linear, prediction } = content;
  if (kind === "others") return `${formatCount(branches.length)} more`;
  if (split) return split.kind === "oblique" ? `Weighted sum of ${split.terms.length}` : split.column;
  if (linear?.terms.length) return `Linear, mean ${formatAmount(tree, Number(prediction))}`;
  const toCatch = classToCatch(tree);
  return toCatch === undefined ? describePrediction(tree, content) : describeRate(tree, content, toCatch);
}

/** The label of the edge into a box, and for a list of categories, ever shorter ones that name its commonest. */
export function edgeLabels(
  tree: Tree,
  split: Split,
  { kind, branches: [branch] }: Item,
  evidence?: SplitEvidence | null,
): { whole: string; shorter: () => string[] } {
  const levels = split.kind === "category" && kind !== "others" ? split.groups[branch] : [];
  if (levels.length < 2 || (split.kind === "category" && describeRun(tree, split.column, levels)))
    return { whole: kind === "others" ? "others" : branchText(tree, split, branch), shorter: () => [] };

  const shorter = (): string[] => {
    const weights = new Map(
      evidence?.kind === "levels" ? evidence.levels.map((level) => [level.name, level.weight]) : [],
    );
    const named = levels
      .toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0))
      .slice(0, Math.min(levels.length - 1, MOST_NAMED));
    const lists = named.map(
      (_, last) => `${describeLevels(named.slice(0, last + 1))} +${levels.length - last - 1}`,
    );
    return [...lists.reverse(), countOf(levels.length, "value")];
  };
  return { whole: describeLevels(levels), shorter };
}

export function takesMissing(tree: Tree, split: Split, { branches }: Item): boolean {
  return branches.includes(markedBranch(tree, split) ?? -1);
}

/** Everything that a box and the edge into it show, uncut: for its tooltip, and for a screen reader. */
export function sentenceOf(tree: Tree, item: Item, above?: Split): string {
  const { kind, content, branches, leaves } = item;
  const rows = describeRows(tree, content);
  const flagged =
    classToCatch(tree) === undefined ? "" : `, ${countOf(item.flagged, "leaf", "leaves")} flagged`;
  if (kind === "others")
    return `${countOf(branches.length, "more branch", "more branches")}, ${rows}${flagged}`;

  const action =
    describeAction(tree, content) ?? `predicts ${describePrediction(tree, content, MOST_SPOKEN)}`;
  const what = content.split
    ? `splits on ${describeSubject(tree, content.split, MOST_SPOKEN)}${content.locked ? ", locked" : ""}, ${rows}`
    : `${action}${content.labelled ? ", set by hand" : ""}, ${describeSupport(tree, content)}`;
  const folded = kind === "folded" ? `, ${countOf(leaves, "leaf", "leaves")} folded${flagged}` : "";
  if (!above) return `All rows: ${what}${folded}`;
  const subject = above.kind === "oblique" ? "Weighted sum" : above.column;
  const verb = above.kind === "category" || above.kind === "missing" ? " is" : "";
  const orMissing = takesMissing(tree, above, item) ? " or missing" : "";
  return `${subject}${verb} ${branchText(tree, above, branches[0])}${orMissing}: ${what}${folded}`;
}

const branchTexts = new WeakMap<Split, string[]>();

/** Remembered, because each of a thousand branches would otherwise word all of its siblings again. */
function branchText(tree: Tree, split: Split, branch: number): string {
  const texts = branchTexts.get(split) ?? describeBranches(tree, split, MOST_SPOKEN);
  branchTexts.set(split, texts);
  return texts[branch];
}
