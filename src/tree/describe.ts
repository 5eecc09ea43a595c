import type { ColumnType } from "../table/table.ts";
import { quoted } from "../table/wording.ts";
import { countOf, formatNumber, formatRate, formatShare, formatValue } from "./format.ts";
import { classToCatch, isFlagged, outweighedClass, rateOf, unequalWeights } from "./rates.ts";
import type { CategorySplit, Split, Term, ThresholdSplit, Tree, TreeNode } from "./tree.ts";

const DAY = 86_400_000;
const MOST_COSTS_LISTED = 8;

export function columnType(tree: Tree, column: string): ColumnType {
  return tree.columns.find(({ name }) => name === column)?.type ?? "number";
}

/** What a split looks at: a column's name, or a weighted sum cut short after `limit` terms. */
export function describeSubject(tree: Tree, split: Split, limit = Infinity): string {
  return split.kind === "oblique" ? describeSum(tree, split.terms, limit) : split.column;
}

/** What sends a row to each child, to be read after the subject: "≤ 2.5", "clay, loam and 3 more". */
export function describeBranches(tree: Tree, split: Split, limit = Infinity): string[] {
  switch (split.kind) {
    case "missing":
      return ["present", "missing"];
    case "category":
      return split.groups.map((group, child) => {
        if (group.length > 0) return describeLevels(group, limit);
        return child === split.unseen ? "any other" : "missing";
      });
    default: {
      const cut = split.kind === "oblique" ? formatNumber(split.threshold) : describeCut(tree, split);
      return [`≤ ${cut}`, `> ${cut}`];
    }
  }
}

/** The test that sends a row to the first child: "height ≤ 2.5", "soil is clay, loam". */
export function describeSplit(tree: Tree, split: Split, limit = Infinity): string {
  const subject = describeSubject(tree, split, limit);
  const branches = describeBranches(tree, split, limit);
  if (branches.length > 2) return `${subject}, ${branches.length} ways`;
  const isComparison = split.kind === "threshold" || split.kind === "oblique";
  return `${subject} ${isComparison ? "" : "is "}${branches[0]}`;
}

/** The child that takes missing values. An oblique split has none, because it fills them in. */
export function missingBranch(split: Split): number | undefined {
  if (split.kind === "oblique") return undefined;
  return split.kind === "missing" ? 1 : split.missing;
}

/** The listed levels, or with `except` every level but those. */
export interface LevelSet {
  listed: string[];
  except: boolean;
}

/** The levels that a child takes. The child for unseen levels takes whatever its siblings do not. */
export function levelsOfBranch({ groups, unseen }: CategorySplit, branch: number): LevelSet {
  const except = branch === unseen;
  return { listed: except ? groups.filter((_, child) => child !== branch).flat() : groups[branch], except };
}

function describeCut(tree: Tree, { column, threshold, rounded }: ThresholdSplit): string {
  return formatValue(rounded ?? threshold, columnType(tree, column));
}

export function describeLevels(levels: string[], limit = Infinity): string {
  const shown = levels.slice(0, limit).join(", ");
  return levels.length > limit ? `${shown} and ${levels.length - limit} more` : shown;
}

/** What a term multiplies, and its weight in those units. A date's weight reads better by the day. */
export function describeTerm(tree: Tree, { column, level, weight }: Term): { name: string; weight: number } {
  if (level !== undefined) return { name: `[${column} is ${level}]`, weight };
  if (columnType(tree, column) !== "date") return { name: column, weight };
  return { name: `[${column} in days since 1970]`, weight: weight * DAY };
}

/** "0.5 × height − 2 × [soil is clay]". */
function describeSum(tree: Tree, terms: Term[], limit = Infinity): string {
  const products = terms.slice(0, limit).map((term, position) => {
    const { name, weight } = describeTerm(tree, term);
    if (position === 0) return `${formatNumber(weight)} × ${name}`;
    return `${weight < 0 ? "−" : "+"} ${formatNumber(Math.abs(weight))} × ${name}`;
  });
  if (terms.length > limit) products.push(`+ ${terms.length - limit} more`);
  return products.join(" ") || "0";
}

/** A class, a mean, or a linear leaf's formula. */
export function describePrediction(tree: Tree, { prediction, linear }: TreeNode, limit = Infinity): string {
  if (!linear) return typeof prediction === "number" ? formatNumber(prediction) : prediction;
  const { terms, intercept } = linear;
  if (terms.length === 0) return formatNumber(intercept);
  return `${describeSum(tree, terms, limit)} ${intercept < 0 ? "−" : "+"} ${formatNumber(Math.abs(intercept))}`;
}

/** What a tree with a class to catch does at a leaf: "flag as bad", "do not flag", "predict fair". */
export function describeAction(tree: Tree, node: TreeNode): string | undefined {
  if (classToCatch(tree) === undefined) return undefined;
  if (isFlagged(tree, node)) return `flag as ${node.prediction}`;
  return tree.classes.length === 2 ? "do not flag" : `predict ${node.prediction}`;
}

/** A class's real rate at a node: "12% bad", or "12% are 1" where the label would run into the figure. */
export function describeRate(tree: Tree, node: TreeNode, label: string): string {
  if (node.rows === 0) return "No rows";
  return `${formatRate(rateOf(tree, node, label))} ${/^\p{Letter}/u.test(label) ? "" : "are "}${label}`;
}

/** A node's training rows, and the rate of any class to catch: "120 rows", "120 rows, 12% bad". */
export function describeRows(tree: Tree, node: TreeNode): string {
  const size = countOf(node.rows, "row");
  const toCatch = classToCatch(tree);
  return toCatch === undefined || node.rows === 0 ? size : `${size}, ${describeRate(tree, node, toCatch)}`;
}

/** The training rows behind a node's prediction: "120 rows, 95% right", "120 rows, 12% bad", "120 rows, ± 3.2". */
export function describeSupport(tree: Tree, node: TreeNode): string {
  const { rows, counts, deviation, linear, prediction } = node;
  const size = describeRows(tree, node);
  if (rows === 0 || linear || classToCatch(tree) !== undefined) return size;
  if (!counts) return `${size}, ± ${formatNumber(deviation ?? 0, 3)}`;
  const label = String(prediction);
  if (!unequalWeights(tree)) return `${size}, ${formatShare(rateOf(tree, node, label))} right`;
  const commonest = outweighedClass(tree, node);
  const despite = commonest === undefined ? "" : `, which outweighs ${describeRate(tree, node, commonest)}`;
  return `${size}, ${describeRate(tree, node, label)}${despite}`;
}

/** How a node's rate compares with that of all the training rows: "2.3 times the overall 5.2%". */
export function describeLift(tree: Tree, node: TreeNode, label: string): string {
  const [rate, overall] = [node, tree.nodes[0]].map((rows) => rateOf(tree, rows, label));
  if (rate === 0) return `against ${formatRate(overall)} overall`;
  return `${formatNumber(rate / overall, 2)} times the overall ${formatRate(overall)}`;
}

/** Why a leaf may predict a class that few of its rows have. Undefined where all classes count alike. */
export function describeCosts(tree: Tree, name: (label: string) => string = quoted): string | undefined {
  const weights = unequalWeights(tree);
  if (!weights) return undefined;
  const { classes } = tree;
  const toCatch = classToCatch(tree);
  if (toCatch !== undefined && classes.length === 2) {
    const [miss, alarm] = toCatch === classes[0] ? weights : weights.toReversed();
    const ratio = formatNumber(miss / alarm, 3);
    const cost = `Missing a row of ${name(toCatch)} costs ${ratio} false alarm${ratio === "1" ? "" : "s"}`;
    return `${cost}, so flagging pays where its rate is over ${formatRate(alarm / (miss + alarm))}.`;
  }
  const costs = [...classes.keys()]
    .sort((a, b) => weights[b] - weights[a])
    .map((label) => `${formatNumber(weights[label], 3)} for ${name(classes[label])}`);
  const list = describeLevels(costs, MOST_COSTS_LISTED);
  return `A leaf predicts the class that is costliest to miss there. Missing one row costs ${list}.`;
}
