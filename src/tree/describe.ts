import type { ColumnType } from "../table/table.ts";
import { countOf, formatNumber, formatShare, formatValue } from "./format.ts";
import type { CategorySplit, Split, Term, ThresholdSplit, Tree, TreeNode } from "./tree.ts";

const DAY = 86_400_000;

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

/** The training rows behind a node's prediction: "120 rows, 95% right", "120 rows, ± 3.2". */
export function describeSupport(
  tree: Tree,
  { rows, counts, deviation, linear, prediction }: TreeNode,
): string {
  const size = countOf(rows, "row");
  if (rows === 0 || linear) return size;
  if (!counts) return `${size}, ± ${formatNumber(deviation ?? 0, 3)}`;
  return `${size}, ${formatShare(counts[tree.classes.indexOf(String(prediction))] / rows)} right`;
}
