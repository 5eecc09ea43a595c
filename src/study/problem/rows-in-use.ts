// The rows that a problem's filter and counts make of a table.
import { InputError } from "../../core/input-error.ts";
import { sum } from "../../core/sum.ts";
import { featuresFor } from "../../table/conform.ts";
import { findCounts, repeatRows } from "../../table/counts.ts";
import { allRows } from "../../table/dataset.ts";
import { findColumn, matchName } from "../../table/find-column.ts";
import { rowsWhere } from "../../table/folds.ts";
import { inputNamesOf } from "../../table/formula/inputs.ts";
import type { Column, ColumnSchema, Table } from "../../table/table.ts";
import { weightsIn } from "../../table/weights.ts";
import { countOf, formatCount, quoted } from "../../table/wording.ts";
import type { OpenProblem } from "./settings.ts";

/** Counts that nobody asked for are not expanded past this, which a page can hold with ease. */
const MOST_CELLS_BY_DEFAULT = 8_000_000;

export interface RowsInUse {
  /** Those that pass the filter, each once. */
  kept: Int32Array;
  /** The same, each as often as it counts. */
  rows: Int32Array;
  warnings: string[];
}

/** `filter` is from `filterOf`, on this table or on one like it. */
export function rowsInUse(table: Table, filter?: ColumnSchema, counts?: Column): RowsInUse {
  const warnings: string[] = [];
  let kept = allRows(table.rows);
  if (filter) {
    const [{ values }] = featuresFor(table, [filter]);
    kept = rowsWhere(values, (holds) => holds === 1);
    const unknown = rowsWhere(values, Number.isNaN).length;
    const doubt = unknown > 0 ? ` Of the others, ${formatCount(unknown)} lack a value that it needs.` : "";
    warnings.push(
      `The filter keeps ${formatCount(kept.length)} of the ${countOf(table.rows, "row")}.${doubt}`,
    );
  }
  return { kept, rows: counts ? repeatRows(kept, counts, table.columns.length - 1) : kept, warnings };
}

/** Throws if a filter or counts leave nothing to learn from. */
export function checkEnough({ kept, rows, warnings }: RowsInUse, counts?: Column): void {
  if (rows.length >= 2) return;
  const need = "A tree needs at least two rows.";
  if (kept.length < 2 && warnings.length > 0)
    throw new InputError(`${warnings[0]} ${need} Loosen the filter.`);
  if (counts) throw new InputError(`The counts in ${quoted(counts.name)} add up to ${rows.length}. ${need}`);
}

/**
 * The column of counts: the one that is named, or else that of a plain table of counts, unless the user has given it
 * another part. `table` is `file` with its formulas.
 */
export function countsOf(
  file: Table,
  table: Table,
  problem: Partial<OpenProblem>,
): { counts?: Column; advice?: string } {
  const { count, target, weight, splitBy, monotone = {}, include = [], exclude = [] } = problem;
  const names = table.columns.map(({ name }) => name);
  const roles = Object.entries({ target, weight, [splitBy?.kind ?? "group"]: splitBy?.column });
  const counts = count === undefined ? findCounts(file) : findColumn(table, count);
  if (!counts) return {};
  const isIt = (name?: string): boolean => name !== undefined && matchName(names, name) === counts.name;
  const [role] = roles.find(([, name]) => isIt(name)) ?? [];
  const name = quoted(counts.name);
  if (count !== undefined) {
    if (role)
      throw new InputError(
        `${name} cannot be both the count and the ${role}. Choose another column for one.`,
      );
    return { counts };
  }
  if (
    role ||
    [...include, ...exclude, ...Object.keys(monotone), ...table.columns.flatMap(inputNamesOf)].some(isIt)
  )
    return {};
  if (sum(weightsIn(counts)) * names.length <= MOST_CELLS_BY_DEFAULT) return { counts };
  return {
    advice: `${name} seems to hold counts, which add up to very many rows. If so, make it the weight or the count.`,
  };
}
