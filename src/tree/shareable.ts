// A tree is passed on to people who may not see its table. While it is grown it describes every column in full, so
// whatever hands one out calls `shareable` first.

import { withOnlyLabels } from "../table/only-labels.ts";
import type { ColumnSchema } from "../table/table.ts";
import { isMissingAmongNumbers } from "../table/values/missing.ts";
import { quoted } from "../table/wording.ts";
import { withCounts } from "./counts.ts";
import { type Predictor, treesOf } from "./ensemble.ts";
import type { Term, TreeNode } from "./tree.ts";

/** Stands for the share of unreadable cells, which earlier releases did not record. */
const FEW = 0.01;

/**
 * The same tree or ensemble, with the same answers, and with no text from the table's cells but its classes and the
 * labels that its splits name. Unused columns keep their names, which tell an edit what it may learn from.
 */
export function shareable<P extends Predictor>(predictor: P): P {
  const named = namedLabels(predictor);
  const columns = predictor.columns.map((column) => {
    const labels = named.get(column.name);
    return labels ? withoutStrayCells(withOnlyLabels(labels, column)) : withoutLists(column);
  });
  const shared: P = { ...predictor, target: withoutStrayCells(predictor.target), columns };
  if (shared.report?.warnings) {
    const { warnings, ...rest } = shared.report;
    const withheld = withheldLabels(predictor.columns, columns).map(quoted);
    const kept = warnings.filter((warning) => !withheld.some((label) => warning.includes(label)));
    shared.report = kept.length > 0 ? { ...shared.report, warnings: kept } : rest;
  }
  if ("trees" in shared) return { ...shared, trees: shared.trees.map(shareable) };
  // MetaTree's scores tell of cuts and labels in every column, and only the page that grew the tree shows them.
  return withCounts({ ...shared, nodes: shared.nodes.map(({ scores: _, ...node }) => node) }) as P;
}

/** Whether a tree's column is this column of a table, of whose labels it may list only some. */
export function describesColumn(saved: ColumnSchema, column: ColumnSchema): boolean {
  const expected = saved.moreLevels ? withOnlyLabels(new Set(saved.levels), column) : column;
  return JSON.stringify(saved) === JSON.stringify(expected);
}

/** For each column that a prediction can depend on, the labels that the nodes name. */
function namedLabels(predictor: Predictor): Map<string, Set<string>> {
  const named = new Map<string, Set<string>>();
  for (const { column, level } of treesOf(predictor).flatMap(({ nodes }) => nodes.flatMap(mentionsIn))) {
    const labels = named.get(column) ?? new Set();
    named.set(column, level === undefined ? labels : labels.add(level));
  }
  return named;
}

function mentionsIn({ split, linear }: TreeNode): Pick<Term, "column" | "level">[] {
  if (!split) return linear?.terms ?? [];
  if (split.kind === "oblique") return split.terms;
  const { column } = split;
  const levels = split.kind === "category" ? split.groups.flat() : [];
  return [{ column }, ...levels.map((level) => ({ column, level }))];
}

/** The lists and tables in a column's description come from its cells, and its formula may quote some. */
function withoutLists(column: ColumnSchema): ColumnSchema {
  const { name, type, formula: _, ...others } = column;
  return {
    name,
    type,
    ...Object.fromEntries(Object.entries(others).filter(([, value]) => typeof value !== "object")),
  };
}

/** Earlier releases took any cell that they could not read, such as a typed note, for a spelling of "missing". */
function withoutStrayCells(column: ColumnSchema): ColumnSchema {
  const { missingAs = [] } = column;
  if (missingAs.every(isMissingAmongNumbers)) return column;
  const usual = new Set(missingAs.map((text) => (isMissingAmongNumbers(text) ? text : "")));
  return { ...column, missingAs: [...usual], unreadable: FEW };
}

function withheldLabels(before: ColumnSchema[], after: ColumnSchema[]): string[] {
  const told = new Set(after.flatMap(({ name, levels = [] }) => [name, ...levels]));
  return before.flatMap(({ levels = [] }) => levels.filter((level) => !told.has(level)));
}
