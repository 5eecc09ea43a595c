import { columnsByUse, featureUse } from "../../evaluate/feature-use.ts";
import type { Candidate } from "../../study/comparison.ts";
import { columnOf } from "../../tree/describe.ts";

/** The columns that any candidate's tree uses, the most used first. */
export function usedColumnsOf(candidates: Candidate[]): string[] {
  return columnsByUse(candidates.map(({ tree }) => featureUse(tree)));
}

/** The same, followed by the columns that none uses. */
export function allColumnsOf(candidates: Candidate[]): string[] {
  return [...new Set([...usedColumnsOf(candidates), ...candidates[0].tree.columns.map(({ name }) => name)])];
}

/** Columns to plot, best first. Numbers in use come before categories, whose bands show less. */
export function suggestColumns(candidates: Candidate[]): string[] {
  const numbers = usedColumnsOf(candidates).filter((column) =>
    ["number", "date"].includes(columnOf(candidates[0].tree, column).type),
  );
  return [...new Set([...numbers, ...allColumnsOf(candidates)])];
}
