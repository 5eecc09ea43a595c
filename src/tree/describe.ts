import { DAY_MS } from "../table/values/date.ts";
import { quoted } from "../table/wording.ts";
import { formatAmount, formatSpread } from "./amounts.ts";
import {
  countOf,
  formatDate,
  formatExact,
  formatNumber,
  formatRate,
  formatShare,
  formatValue,
  formatWeight,
} from "./format.ts";
import {
  classToCatch,
  formatGoal,
  isFlagged,
  outweighedClass,
  type Ranking,
  rankingOf,
  rateOf,
  unequalCosts,
} from "./rates.ts";
import { columnOf } from "./shape.ts";
import type { CategorySplit, Split, Term, Tree, TreeNode } from "./tree.ts";

const MOST_COSTS_LISTED = 8;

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
        if (group.length > 0) return describeRun(tree, split.column, group) ?? describeLevels(group, limit);
        return child === split.unseen ? "any other" : "missing";
      });
    default: {
      const cut = formatValue(
        split.threshold,
        split.kind === "oblique" ? { type: "number" } : columnOf(tree, split.column),
      );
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

/** Whether it is worth saying where a column's missing values go: its table had some, or the tree does not say. */
export function mayBeMissing(tree: Tree, column: string): boolean {
  return columnOf(tree, column).missingAs?.length !== 0;
}

/** The branch to mark as taking missing values. A split on whether a value is missing says so by itself. */
export function markedBranch(tree: Tree, split: Split): number | undefined {
  return "missing" in split && mayBeMissing(tree, split.column) ? split.missing : undefined;
}

/** What a weighted sum takes in place of each missing value: "a missing height counts as 31". */
export function describeFills(tree: Tree, terms: Term[]): string[] {
  return terms
    .filter(({ level, fill }) => level === undefined || fill !== 0)
    .map((term) => {
      const { column, level, fill } = term;
      if (level === undefined)
        return `a missing ${column} counts as ${formatValue(fill, columnOf(tree, column))}`;
      return `a missing ${column} makes ${describeTerm(tree, term).name} ${formatExact(fill)}`;
    });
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

/** What would make a label run into its neighbours in a list, or read as a rule's own words. */
const CONFUSING = /,|^"|^(not|one of|none of) |^(missing|present|anything|any other)$|or missing\)?$/;

export function describeLevel(level: string): string {
  return CONFUSING.test(level) ? `"${level.replaceAll('"', '""')}"` : level;
}

export function describeLevels(levels: string[], limit = Infinity): string {
  return shortList(levels.map(describeLevel), limit);
}

/** Three or more neighbours in an ordered category: "A1 to C3". */
export function describeRun(tree: Tree, column: string, group: string[]): string | undefined {
  const { ordered, levels = [] } = columnOf(tree, column);
  const first = levels.indexOf(group[0]);
  const isRun = ordered && group.length > 2 && group.every((level, step) => level === levels[first + step]);
  return isRun ? `${describeLevel(group[0])} to ${describeLevel(group[group.length - 1])}` : undefined;
}

function shortList(items: string[], limit: number): string {
  const shown = items.slice(0, limit).join(", ");
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

/** What a term multiplies, and its weight in those units. A date's weight reads better by the day. */
export function describeTerm(tree: Tree, { column, level, weight }: Term): { name: string; weight: number } {
  if (level !== undefined) return { name: `[${column} is ${describeLevel(level)}]`, weight };
  const { type, clock } = columnOf(tree, column);
  if (type !== "date") return { name: clock ? `[${column} in seconds]` : column, weight };
  return { name: `[${column} in days since 1970]`, weight: Number((weight * DAY_MS).toPrecision(15)) };
}

/** "0.5 × height − 2 × [soil is clay]". */
function describeSum(tree: Tree, terms: Term[], limit = Infinity): string {
  const products = terms.slice(0, limit).map((term, position) => {
    const { name, weight } = describeTerm(tree, term);
    if (position === 0) return `${formatExact(weight)} × ${name}`;
    return `${weight < 0 ? "−" : "+"} ${formatExact(Math.abs(weight))} × ${name}`;
  });
  if (terms.length > limit) products.push(`+ ${terms.length - limit} more`);
  return products.join(" ") || "0";
}

/** A class, a mean, or a linear leaf's formula. */
export function describePrediction(tree: Tree, { prediction, linear }: TreeNode, limit = Infinity): string {
  if (!linear) return typeof prediction === "number" ? formatAmount(tree, prediction) : prediction;
  const { terms, intercept } = linear;
  if (terms.length === 0) return formatAmount(tree, intercept);
  if (tree.target.type === "date") {
    const days = terms.map((term) => ({ ...term, weight: Number((term.weight / DAY_MS).toPrecision(4)) }));
    return `${formatDate(intercept)} + (${describeSum(tree, days, limit)}) days`;
  }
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

/** A node's training rows, and the rate of any class to catch: "120 rows", "120 rows weighing 3,400, 12% bad". */
export function describeRows(tree: Tree, node: TreeNode): string {
  const size = countOf(node.rows, "row") + (node.weight ? ` weighing ${formatWeight(node.weight)}` : "");
  const toCatch = classToCatch(tree);
  return toCatch === undefined || node.rows === 0 ? size : `${size}, ${describeRate(tree, node, toCatch)}`;
}

/** The training rows behind a node's prediction: "120 rows, 95% right", "120 rows, 12% bad", "120 rows, ± 3.2". */
export function describeSupport(tree: Tree, node: TreeNode): string {
  const { rows, deviation, linear, prediction } = node;
  const size = describeRows(tree, node);
  if (rows === 0 || linear || classToCatch(tree) !== undefined) return size;
  if (tree.task === "regression") return `${size}, ± ${formatSpread(tree, deviation ?? 0)}`;
  const label = String(prediction);
  if (!unequalCosts(tree)) return `${size}, ${formatShare(rateOf(tree, node, label))} right`;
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

/** What a weighted tree's figures go by. */
export function describeWeighting(
  { weight, task }: Tree,
  name: (column: string) => string = quoted,
): string | undefined {
  const figures = task === "regression" ? "Means and deviations" : "Rates and probabilities";
  return weight === undefined ? undefined : `${figures} are weighted by ${name(weight)}.`;
}

function describeLimit({ minRecall, flagShare }: Ranking): string {
  if (minRecall !== undefined) return `until ${formatGoal(minRecall)} of it is caught`;
  if (flagShare !== undefined) return `up to ${formatGoal(flagShare)} of the rows`;
  return "while that is above the overall rate";
}

/** Why a leaf may predict a class that few of its rows have. Undefined where all classes count alike. */
export function describeCosts(tree: Tree, name: (label: string) => string = quoted): string | undefined {
  const ranking = rankingOf(tree);
  if (ranking)
    return `Leaves are flagged from the highest training rate of ${name(ranking.positive)} down, ${describeLimit(ranking)}.`;
  const weights = unequalCosts(tree);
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
  const list = shortList(costs, MOST_COSTS_LISTED);
  return `A leaf predicts the class that is costliest to miss there. Missing one row costs ${list}.`;
}
