import { columnsByUse, featureUse } from "../../evaluate/feature-use.ts";
import { columnOf } from "../../tree/shape.ts";
import type { Scored } from "../compare/comparison.ts";

/** The columns that any tree uses, the most used first. */
export function usedColumnsOf(trees: Scored[]): string[] {
  return columnsByUse(trees.map(({ tree }) => featureUse(tree)));
}

/** The same, followed by the columns that none uses. */
export function allColumnsOf(trees: Scored[]): string[] {
  return [...new Set([...usedColumnsOf(trees), ...trees[0].tree.columns.map(({ name }) => name)])];
}

/** Columns to plot, best first. Numbers in use come before categories, whose bands show less. */
export function suggestColumns(trees: Scored[]): string[] {
  const numbers = usedColumnsOf(trees).filter((column) =>
    ["number", "date"].includes(columnOf(trees[0].tree, column).type),
  );
  return [...new Set([...numbers, ...allColumnsOf(trees)])];
}
